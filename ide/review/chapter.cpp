#include "chapter.h"

#include <algorithm>
#include <span>
#include <utility>

#include "elsewhen/stats.h"

#include "ide/viewing.h"

#include "outline.h"
#include "wording.h"

namespace elsewhen::ide {
namespace {

/// The rows of the turns and the moves tell that already.
bool only_passes_play(const TurnRecord& record, std::size_t effect) {
  const TickSpan ticks = ticks_of(record, effect);
  return ticks.size() > 0 &&
         std::ranges::all_of(std::span(record.changes).subspan(ticks.before, ticks.size()),
                             [](const Change& change) {
                               return change.key == keys::next || change.key == keys::to_move;
                             });
}

/// The look leaves out the stats of the result too, which this review lists.
bool is_left_out(const Look& look, const World& world, const TurnRecord& record,
                 const Change& change) {
  return change.key.view().starts_with('_') ? is_bookkeeping(change.key)
                                            : look.is_bookkeeping(world, record, change);
}

}  // namespace

Tick Chapter::end_of_move(std::size_t move) const {
  return true_ticks ? true_ticks->moves.at(move - 1) : record->moves.at(move - 1).last_tick;
}

Tick Chapter::after_change(std::size_t tick) const {
  return true_ticks ? true_ticks->effects.at(record->changes.at(tick - 1).effect - 1)
                    : Tick(static_cast<std::int64_t>(tick));
}

Chapter chapter_of(const Look& look, const World& world, std::shared_ptr<const TurnRecord> record) {
  constexpr std::size_t most_changes = 10'000;  // More would hold up a frame.
  Chapter chapter{std::move(record)};
  const TurnRecord& turn = *chapter.record;
  chapter.headlines = headlines_of(look, world, turn);
  if (turn.changes.size() > most_changes) {
    return chapter;
  }
  for (std::size_t effect = 1; effect <= turn.effects.size(); ++effect) {
    chapter.quiet.push_back(only_passes_play(turn, effect) || look.is_quiet(world, turn, effect));
  }
  for (const Change& change : turn.changes) {
    chapter.bookkeeping.push_back(is_left_out(look, world, turn, change));
  }
  return chapter;
}

void add_true_ticks(Chapter& chapter, const std::vector<Tick>& of_effects,
                    const std::vector<Move>& truth) {
  chapter.true_ticks = {of_effects, true_move_ends(*chapter.record, of_effects, truth)};
}

}  // namespace elsewhen::ide
