#include "elsewhen/knowledge.h"

#include <algorithm>
#include <mutex>
#include <ranges>
#include <utility>

#include "elsewhen/piles.h"
#include "elsewhen/scene.h"
#include "elsewhen/secrets.h"
#include "elsewhen/standings.h"

#include "firing/step.h"
#include "known_facts.h"
#include "values/entity_values.h"

namespace elsewhen {
namespace {

UnseenCard as_unseen(const World& world, const EntityId& card) {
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
std::vector<UnseenCard> cards_missing(const World& from, const World& among) {
  std::vector<UnseenCard> cards;
  for (const EntityId& pile : all_piles(among)) {
    for (const EntityId& card : among.contents(pile)) {
      if (!from.exists(card)) {
        cards.push_back(as_unseen(among, card));
      }
    }
  }
  std::ranges::sort(cards);
  return cards;
}

/// Those that show the most come first, as the fewest cards fit them.
std::vector<UnseenCard> stand_ins_of(const World& seen, const World& truth) {
  std::vector<UnseenCard> stand_ins = cards_missing(truth, seen);
  std::erase_if(stand_ins, [&seen](const UnseenCard& card) {
    return !seen.get(card.name, masked_key).is_true();
  });
  std::ranges::stable_sort(stand_ins, std::greater(),
                           [](const UnseenCard& card) { return card.stats.as_map().size(); });
  return stand_ins;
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

    const std::scoped_lock lock(mutex_);
    return Scene(*referee_, nullptr, no_name, world_entity).read(turn, stat);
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

Knowledge::Knowledge(Referee& referee, const EntityId& viewer) {
  const auto facts = std::make_shared<Facts>();
  facts->viewer = viewer;
  facts->progress = referee.progress_;
  referee.look_as(viewer, [&] { facts->seen = referee.world(); });
  // In a guest's copy of a match, there is no more truth than the viewer sees.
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
    const World& with_all_cards = copy ? dealt : truth;
    facts->unseen = cards_missing(facts->seen, with_all_cards);
    facts->stand_ins = stand_ins_of(facts->seen, with_all_cards);
    restore_sequel(facts->start, truth, viewer);
  } else {
    facts->start = truth;
    facts->start.put(world_entity, keys::seed, nil);
    facts->present = referee.journal_->present();
  }
  facts->is_partial = unseal(facts->start, truth, viewer) || has_facades;
  facts->past =
      std::make_unique<SharedPast>(referee, referee.archive_, has_facades ? &facts->seen : nullptr);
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

}  // namespace elsewhen
