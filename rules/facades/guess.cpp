#include <algorithm>
#include <map>
#include <utility>

#include "elsewhen/knowledge.h"
#include "elsewhen/piles.h"
#include "elsewhen/secrets.h"

#include "firing/firing.h"
#include "known_facts.h"
#include "values/entity_values.h"

namespace elsewhen {
namespace {

bool fits(const UnseenCard& card, const UnseenCard& stand_in) {
  return card.pack == stand_in.pack &&
         std::ranges::all_of(stand_in.stats.as_map(), [&card](const auto& shown) {
           return card.stats.at(shown.first) == shown.second;
         });
}

}  // namespace

struct Guess::Table {
  Table(const Rulebook& rulebook, std::shared_ptr<const Knowledge::Facts> known)
      : facts(std::move(known)),
        world(facts->start),
        journal(world),
        referee(rulebook, journal, nullptr, facts->past.get()) {
    // The referee must not read its progress from the record, which a facade leaves empty.
    journal = Journal(world, facts->present);
    referee.progress_ = facts->progress;
    referee.is_guess_ = true;
    if (facts->progress.agenda) {
      referee.progress_.agenda = referee.agenda();
    }
    start = referee.checkpoint();
  }

  void replace(const EntityId& stand_in, const UnseenCard& card) {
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
    std::vector<const UnseenCard*> pack;
    for (const UnseenCard& card : facts->unseen) {
      pack.push_back(&card);
      std::swap(pack.back(), pack[order.part(pack.size()).index(pack.size())]);
    }
    std::map<EntityId, EntityId> dealt;
    for (const UnseenCard& stand_in : facts->stand_ins) {
      const auto card =
          std::ranges::find_if(pack, [&](const UnseenCard* each) { return fits(*each, stand_in); });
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
      Step step(referee, guess_hook, viewer, no_name, Step::Kind::setup);
      Firing(step, guess_hook, viewer, no_name).perform(*guess, nil);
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
