#include "outline.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "elsewhen/card.h"
#include "elsewhen/engine_cards.h"

#include "effect_changes.h"
#include "engine_stats.h"

namespace elsewhen::ide {

ReviewOutline::ReviewOutline(std::shared_ptr<const ToldTurn> told, ReviewFilter filter)
    : told_(std::move(told)),
      record_(told_->record.get()),
      filter_(std::move(filter)),
      is_brief_(!told_->headlines.empty() && !filter_.in_full && !filter_.piece &&
                filter_.card.empty()) {
  fill_groups(place_effects());
  list_moves();
}

std::vector<ReviewOutline::Placing> ReviewOutline::place_effects() const {
  const TurnRecord& turn = *record_;
  const std::size_t count = turn.effects.size();
  std::vector<bool> left_out(count + 1);
  if (is_brief_) {
    for (const Headline& headline : told_->headlines) {
      left_out[headline.payment] = true;
      left_out[headline.echo] = true;
    }
  }
  std::vector<Placing> placings(count + 1);
  std::size_t move = 0;
  for (std::size_t effect = 1; effect <= count && !turn.moves.empty(); ++effect) {
    while (move + 1 < turn.moves.size() && turn.moves[move].last_effect < effect) {
      ++move;
    }
    // What is left out hands its place to the effects that it set off.
    const std::size_t parent = turn.effects[effect - 1].parent;
    const std::size_t above = left_out[parent] ? placings[parent].above : parent;
    left_out[effect] = left_out[effect] || is_quiet(turn.moves[move], effect);
    placings[effect] = {.is_shown = !left_out[effect] && suits(turn.moves[move], effect),
                        .above = above,
                        .group = above != 0 ? above - 1 : count + move};
  }
  return placings;
}

void ReviewOutline::fill_groups(std::vector<Placing> placings) {
  const std::size_t count = record_->effects.size();
  group_starts_.resize(count + record_->moves.size() + 1);
  // An effect that is shown brings its causes along, which all come before it.
  for (std::size_t effect = count; effect > 0; --effect) {
    if (const Placing& placing = placings[effect]; placing.is_shown) {
      placings.at(placing.above).is_shown = true;
      ++group_starts_[placing.group];
    }
  }
  // Each group is filled from its end, which leaves the running sums at the starts.
  std::partial_sum(group_starts_.begin(), group_starts_.end(), group_starts_.begin());
  grouped_.resize(group_starts_.back());
  for (std::size_t effect = count; effect > 0; --effect) {
    if (const Placing& placing = placings[effect]; placing.is_shown) {
      grouped_[--group_starts_[placing.group]] = effect;
    }
  }
}

void ReviewOutline::list_moves() {
  for (std::size_t number = 1; number <= record_->moves.size(); ++number) {
    const Move& made = record_->moves[number - 1];
    const bool for_itself = made.kind != MoveKind::world && !filter_.piece &&
                            filter_.card.empty() &&
                            (!filter_.player || filter_.player == made.player);
    if (for_itself || !effects_of(number).empty()) {
      moves_.push_back(number);
    }
  }
}

std::span<const std::size_t> ReviewOutline::group(std::size_t index) const {
  return std::span(grouped_).subspan(group_starts_.at(index),
                                     group_starts_.at(index + 1) - group_starts_[index]);
}

std::span<const std::size_t> ReviewOutline::effects_of(std::size_t move) const {
  return group(record_->effects.size() + move - 1);
}

std::span<const std::size_t> ReviewOutline::set_off_by(std::size_t effect) const {
  return group(effect - 1);
}

bool ReviewOutline::concerns(const Change& change, const EntityId& entity) const {
  const auto names_it = [&entity](const Value& value) {
    return value.is(ValueType::entity) && value.view() == entity.view();
  };
  return change.entity == entity || names_it(change.old_value) || names_it(change.new_value) ||
         record_->effects[change.effect - 1].subject == entity;
}

bool ReviewOutline::shows_change(std::size_t index) const {
  const Change& change = record_->changes[index];
  if (told_->bookkeeping.empty() ? is_bookkeeping(change.key) : told_->bookkeeping[index]) {
    return false;
  }
  if (is_brief_ && !set_off_by(change.effect).empty()) {
    return false;
  }
  return !filter_.piece || concerns(change, *filter_.piece);
}

bool ReviewOutline::is_quiet(const Move& move, std::size_t effect) const {
  if (move.kind == MoveKind::edit) {
    return false;
  }
  if (!told_->quiet.empty()) {
    return told_->quiet[effect - 1];
  }
  const Effect& made = record_->effects[effect - 1];
  return made.rule.empty() &&
         (made.card == engine_cards::wake || made.card == engine_cards::next_player);
}

bool ReviewOutline::suits(const Move& move, std::size_t effect) const {
  const Effect& made = record_->effects[effect - 1];
  const auto is_about = [&](const EntityId& entity) {
    return made.subject == entity ||
           std::ranges::any_of(changes_of(*record_, effect),
                               [&](const Change& change) { return concerns(change, entity); });
  };
  return (!filter_.piece || is_about(*filter_.piece)) &&
         (filter_.card.empty() || card_name(made.card) == filter_.card) &&
         (!filter_.player ||
          (move.player ? move.player == filter_.player : is_about(*filter_.player)));
}

}  // namespace elsewhen::ide
