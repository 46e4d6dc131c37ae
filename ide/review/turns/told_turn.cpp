#include "told_turn.h"

#include <algorithm>
#include <span>
#include <utility>

#include "elsewhen/stats.h"

#include "ide/viewing.h"

#include "effect_changes.h"
#include "effect_words.h"
#include "engine_stats.h"

namespace elsewhen::ide {
namespace {

/// The rows of the turns and the moves tell that already.
bool only_passes_play(const TurnRecord& record, std::size_t effect) {
  const std::span<const Change> changes = changes_of(record, effect);
  return !changes.empty() && std::ranges::all_of(changes, [](const Change& change) {
    return change.key == keys::next || change.key == keys::to_move;
  });
}

/// The look leaves out the stats of the result too, which this review lists.
bool is_left_out(const Look& look, const World& world, const TurnRecord& record,
                 const Change& change) {
  return is_engines_key(change.key) ? is_bookkeeping(change.key)
                                    : look.is_bookkeeping(world, record, change);
}

}  // namespace

Tick ToldTurn::end_of_move(std::size_t move) const {
  return true_ticks ? true_ticks->moves.at(move - 1) : record->moves.at(move - 1).last_tick;
}

Tick ToldTurn::after_change(std::size_t tick) const {
  return true_ticks ? true_ticks->effects.at(record->changes.at(tick - 1).effect - 1)
                    : Tick(static_cast<std::int64_t>(tick));
}

ToldTurn tell_turn(const Look& look, const World& world, std::shared_ptr<const TurnRecord> record) {
  constexpr std::size_t most_changes = 10'000;  // More would hold up a frame.
  ToldTurn told{std::move(record)};
  const TurnRecord& turn = *told.record;
  told.headlines = headlines_of(look, world, turn);
  if (turn.changes.size() > most_changes) {
    return told;
  }
  for (std::size_t effect = 1; effect <= turn.effects.size(); ++effect) {
    told.quiet.push_back(only_passes_play(turn, effect) || look.is_quiet(world, turn, effect));
  }
  for (const Change& change : turn.changes) {
    told.bookkeeping.push_back(is_left_out(look, world, turn, change));
  }
  return told;
}

void add_words(ToldTurn& told, const Look& look, const World& world) {
  const TurnRecord& record = *told.record;
  for (std::size_t effect = 1; effect <= record.effects.size(); ++effect) {
    told.sentences.push_back(quick_sentence(look, world, record, effect));
  }
  for (std::size_t tick = 1; tick <= record.changes.size(); ++tick) {
    if (const EntityId& entity = record.changes[tick - 1].entity; !told.titles.contains(entity)) {
      told.titles[entity] = title_at(look, world, record, tick);
    }
  }
}

void add_true_ticks(ToldTurn& told, const std::vector<Tick>& of_effects,
                    const std::vector<Move>& truth) {
  told.true_ticks = {of_effects, true_move_ends(*told.record, of_effects, truth)};
}

}  // namespace elsewhen::ide
