#include "elsewhen/knowledge.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <ranges>
#include <utility>

#include "elsewhen/piles.h"
#include "elsewhen/scene.h"
#include "elsewhen/secrets.h"
#include "elsewhen/standings.h"

#include "entity_values.h"
#include "firing.h"

namespace elsewhen {
namespace {

/// An unseen card, or a stand-in in a pile, with the stats that do not say where it lies.
struct Face {
  Value pack;
  Value stats;
  EntityId name;

  friend std::strong_ordering operator<=>(const Face&, const Face&) = default;
};

Face face_of(const World& world, const EntityId& card) {
  Value::Map stats;
  for (const auto& [key, value] : world.stats(card)) {
    const bool is_blank = key == masked_key || (key == keys::type && value == Value(unknown_type));
    if (key != keys::location && key != position_key && key != seen_by_key && !is_blank) {
      stats.emplace_back(key, value);
    }
  }
  const EntityId pile = world.get(card, keys::location).as_entity();
  return {world.get(pile, pack_key), Value::map(std::move(stats)), card};
}

/// The cards in one world's piles that another world lacks, in an order that tells nothing of where
/// they lie.
std::vector<Face> faces_missing(const World& from, const World& among) {
  std::vector<Face> faces;
  for (const EntityId& pile : all_piles(among)) {
    for (const EntityId& card : among.contents(pile)) {
      if (!from.exists(card)) {
        faces.push_back(face_of(among, card));
      }
    }
  }
  std::ranges::sort(faces);
  return faces;
}

bool fits(const Face& card, const Face& stand_in) {
  return card.pack == stand_in.pack &&
         std::ranges::all_of(stand_in.stats.as_map(), [&card](const auto& shown) {
           return card.stats.at(shown.first) == shown.second;
         });
}

/// A facade hides all that follows an answer, without which no answer could be judged. This brings
/// back the parts that speak of nothing hidden.
void restore_sequel(World& start, const World& truth, const EntityId& viewer) {
  const Value& questions = truth.get(world_entity, keys::questions);
  if (questions.is_nil() || questions.as_list().at(0).at("player") != Value(viewer)) {
    start.put(world_entity, keys::questions, nil);
    return;
  }
  const auto is_secret = [&start](const Value& value) {
    return mentions(value, [&start](const EntityId& each) { return !start.exists(each); });
  };
  Value::Map question = start.get(world_entity, keys::questions).as_list().at(0).as_map();
  for (const char* field : {"rule", "detail"}) {
    if (const Value& value = questions.as_list().at(0).at(field); !is_secret(value)) {
      question.emplace_back(field, value);
    }
  }
  start.put(world_entity, keys::questions, Value::list({Value::map(std::move(question))}));

  const Value& waiting = truth.get(world_entity, waiting_key);
  if (!waiting.is_nil() && !is_secret(waiting.at("events"))) {
    Value::List effects = waiting.at("effects").as_list();
    std::erase_if(effects, is_secret);
    start.put(world_entity, waiting_key,
              Value::map({{"effects", Value::list(effects)}, {"events", waiting.at("events")}}));
  }
}

/// Takes back the others' sealed moves, and lets the viewer choose ahead of them. Returns whether
/// there were any.
bool unseal(World& start, const World& truth, const EntityId& viewer) {
  const Value& together = truth.get(world_entity, keys::together);
  if (together.is_nil()) {
    return false;
  }
  Value::List choosing = together.as_list();
  for (const EntityId& player : players_playing(truth)) {
    if (player != viewer && !truth.get(player, sealed_key).is_nil()) {
      start.put(player, sealed_key, nil);
      choosing.emplace_back(player);
    }
  }
  std::ranges::stable_partition(choosing, [&](const Value& each) { return each == Value(viewer); });
  start.put(world_entity, keys::together, Value::list(choosing));
  return choosing.size() > together.as_list().size();
}

/// A guest's copy of a match lacks the unseen cards. Whoever has the rules knows the pack, though:
/// it is what a set-up deals. A copy of the rules may lack what that takes.
World freshly_dealt(const Rulebook& rulebook, const World& copy) {
  World world;
  Journal journal(world);
  try {
    Referee(rulebook, journal).set_up(0, copy.get(world_entity, keys::options));
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::card_failed) {
      throw;
    }
  }
  return world;
}

/// Nor does a copy show the others' sealed moves, but its record says who was to make one.
void mark_the_sealed(World& copy, const TurnRecord& present, const EntityId& viewer) {
  const Value together = copy.get(world_entity, keys::together);
  const auto latest_first = std::views::reverse(present.changes);
  const auto start = std::ranges::find_if(latest_first, [](const Change& change) {
    return change.key == keys::together && change.old_value.is_nil();
  });
  if (together.is_nil() || start == latest_first.end()) {
    return;
  }
  for (const Value& player : start->new_value.as_list()) {
    if (player != Value(viewer) && std::ranges::count(together.as_list(), player) == 0) {
      copy.put(player.as_entity(), sealed_key, true);
    }
  }
}

/// The match's past, for guesses on any thread. Where there are facades, the present stands in.
class SharedPast final : public Archive {
public:
  SharedPast(Referee& referee, const Archive* archive, const World* seen)
      : referee_(&referee), archive_(archive), seen_(seen) {}

  Value own_past(Turn turn, const StatName& stat) const override {
    if (seen_ != nullptr) {
      return seen_->get(stat.entity, stat.key);
    }
    static constexpr Text card;
    const std::scoped_lock lock(mutex_);
    return Scene(*referee_, nullptr, card, world_entity).read(turn, stat);
  }

  Value look_up(const Lookup& lookup, const Reader& reader) const override {
    const std::scoped_lock lock(mutex_);
    return seen_ != nullptr || archive_ == nullptr ? nil : archive_->look_up(lookup, reader);
  }

private:
  Referee* referee_;
  const Archive* archive_;
  const World* seen_;
  mutable std::mutex mutex_;
};

}  // namespace

struct Knowledge::Facts {
  EntityId viewer;
  World seen{};
  World start{};  ///< What every guess is dealt from.
  TurnRecord present{};
  Referee::Progress progress{};
  bool is_partial = false;
  std::vector<Face> unseen{};
  std::vector<Face> stand_ins{};  ///< Those that show the most come first.
  std::optional<SharedPast> past{};
};

Knowledge::Knowledge(Referee& referee, const EntityId& viewer) {
  const auto facts = std::make_shared<Facts>();
  facts->viewer = viewer;
  facts->progress = referee.progress_;
  referee.look_as(viewer, [&] { facts->seen = referee.world(); });
  std::optional<World> copy;
  if (facts->seen.put(world_entity, copy_for_key, nil) != nil) {
    mark_the_sealed(copy.emplace(facts->seen), referee.journal_->present(), viewer);
  }
  const World& truth = copy ? *copy : referee.world();
  const bool has_facades = referee.has_facades();
  if (has_facades) {
    facts->start = facts->seen;
    facts->present.turn = referee.turn();
    const World dealt =
        copy && truth.has_piles() ? freshly_dealt(referee.rulebook(), truth) : World();
    facts->unseen = faces_missing(facts->seen, copy ? dealt : truth);
    facts->stand_ins = faces_missing(copy ? dealt : truth, facts->seen);
    std::erase_if(facts->stand_ins, [&facts](const Face& face) {
      return !facts->seen.get(face.name, masked_key).is_true();
    });
    std::ranges::stable_sort(facts->stand_ins, std::greater(),
                             [](const Face& face) { return face.stats.as_map().size(); });
    restore_sequel(facts->start, truth, viewer);
  } else {
    facts->start = truth;
    facts->start.put(world_entity, keys::seed, nil);
    facts->present = referee.journal_->present();
  }
  facts->is_partial = unseal(facts->start, truth, viewer) || has_facades;
  facts->past.emplace(referee, referee.archive_, has_facades ? &facts->seen : nullptr);
  facts_ = facts;
}

const EntityId& Knowledge::viewer() const {
  return facts_->viewer;
}

const World& Knowledge::seen() const {
  return facts_->seen;
}

bool Knowledge::is_partial() const {
  return facts_->is_partial;
}

struct Guess::Table {
  Table(const Rulebook& rulebook, std::shared_ptr<const Knowledge::Facts> known)
      : facts(std::move(known)),
        world(facts->start),
        journal(world),
        referee(rulebook, journal, nullptr, &facts->past.value()) {
    // The referee must not read its progress from the record, which a facade leaves empty.
    journal = Journal(world, facts->present);
    referee.progress_ = facts->progress;
    if (facts->progress.agenda) {
      referee.progress_.agenda = referee.agenda();
    }
    start = referee.checkpoint();
  }

  void replace(const EntityId& stand_in, const Face& card) {
    const Value location = world.get(stand_in, keys::location);
    const Value position = world.get(stand_in, position_key);
    for (const Stat& stat : world.stats(stand_in)) {
      journal.write(stand_in, stat.key, nil);
    }
    for (const auto& [key, value] : card.stats.as_map()) {
      journal.write(card.name, key.as_text(), value);
    }
    journal.write(card.name, keys::location, location);
    journal.write(card.name, position_key, position);
  }

  void deal_unseen(const Draw& order) {
    std::vector<const Face*> pack;
    for (const Face& card : facts->unseen) {
      pack.push_back(&card);
      std::swap(pack.back(), pack[order.part(pack.size()).index(pack.size())]);
    }
    std::map<EntityId, EntityId> dealt;
    for (const Face& stand_in : facts->stand_ins) {
      const auto card =
          std::ranges::find_if(pack, [&](const Face* each) { return fits(*each, stand_in); });
      if (card != pack.end()) {
        replace(stand_in.name, **card);
        dealt.emplace(stand_in.name, (*card)->name);
        pack.erase(card);
      }
    }
    const auto as_dealt = [&dealt](const EntityId& entity) {
      return dealt.contains(entity) ? dealt.at(entity) : entity;
    };
    for (const auto& [entity, key] :
         {StatName{world_entity, keys::questions}, StatName{facts->viewer, sealed_key}}) {
      journal.write(entity, key, with_entities_replaced(world.get(entity, key), as_dealt));
    }
  }

  std::shared_ptr<const Knowledge::Facts> facts;
  World world;
  Journal journal;
  Referee referee;
  Referee::Checkpoint start;
};

Guess::Guess(const Rulebook& rulebook, const Knowledge& knowledge)
    : table_(std::make_unique<Table>(rulebook, knowledge.facts_)) {}

Guess::~Guess() = default;

Referee& Guess::deal(Hash chance) {
  Referee& referee = table_->referee;
  const EntityId& viewer = table_->facts->viewer;
  referee.rewind(table_->start);
  referee.movers_see_all_ = false;
  table_->journal.begin_effect({.card = guess_hook, .subject = viewer});
  table_->journal.write(world_entity, keys::seed, static_cast<std::int64_t>(chance));
  if (table_->facts->is_partial) {
    table_->deal_unseen(Draw(chance, 0));
    if (const Card* guess = referee.rulebook().find_card(CardKind::hook, guess_hook)) {
      static constexpr Text no_event;
      Step step(referee, guess_hook, viewer, no_event, Step::Kind::setup);
      Firing(step, guess_hook, viewer, no_event).perform(*guess, nil);
    }
  }
  return referee;
}

void Guess::turn_cards_up() {
  table_->referee.movers_see_all_ = true;
}

std::uint64_t Guess::rolls() const {
  return table_->referee.rolls_;
}

}  // namespace elsewhen
