#include "outline.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include <QLocale>
#include <QObject>

#include "elsewhen/rulebook.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

#include "ide/cursor.h"
#include "ide/text.h"

#include "wording.h"

namespace elsewhen::ide {

TickSpan ticks_of(const TurnRecord& record, std::size_t effect) {
  return {static_cast<std::size_t>(tick_after(record, effect - 1).number),
          static_cast<std::size_t>(tick_after(record, effect).number)};
}

QString quick_sentence(const Look& look, const World& world, const TurnRecord& record,
                       std::size_t effect) {
  constexpr std::size_t most_changes = 2000;
  const std::size_t changes = ticks_of(record, effect).size();
  if (changes <= most_changes) {
    return to_qt(look.sentence(world, record, effect));
  }
  return QObject::tr("%1 makes %2 changes")
      .arg(to_qt(look.card(record.effects.at(effect - 1).card).title),
           QLocale(QLocale::English).toString(qulonglong{changes}));
}

std::string title_at(const Look& look, const World& world, const TurnRecord& record,
                     std::size_t tick) {
  constexpr std::size_t reach = 128;
  const EntityId& entity = record.changes.at(tick - 1).entity;
  if (world.exists(entity)) {
    return look.title(world, entity);
  }
  World glimpse;
  const std::size_t end = std::min(tick + reach, record.changes.size());
  for (std::size_t index = tick - std::min(tick, reach); index < end; ++index) {
    if (const Change& change = record.changes[index]; change.entity == entity) {
      glimpse.put(entity, change.key,
                  change.new_value.is_nil() ? change.old_value : change.new_value);
    }
  }
  return look.title(glimpse, entity);
}

ReviewOutline::ReviewOutline(const Chapter& chapter, ReviewFilter filter)
    : chapter_(&chapter),
      record_(chapter.record.get()),
      filter_(std::move(filter)),
      is_brief_(!chapter.headlines.empty() && !filter_.in_full && !filter_.piece &&
                filter_.card.empty()),
      shown_(record_->effects.size() + 1) {
  const TurnRecord& record = *record_;
  const std::size_t count = record.effects.size();
  std::vector<bool> left_out(count + 1);
  for (const Headline& headline : is_brief_ ? chapter.headlines : std::vector<Headline>{}) {
    left_out[headline.payment] = true;
    left_out[headline.echo] = true;
  }
  // What is left out hands its place to the effects that it set off.
  std::vector<std::size_t> above(count + 1);
  std::vector<std::size_t> group_of(count + 1);
  std::size_t move = 0;
  for (std::size_t effect = 1; effect <= count && !record.moves.empty(); ++effect) {
    while (move + 1 < record.moves.size() && record.moves[move].last_effect < effect) {
      ++move;
    }
    const std::size_t parent = record.effects[effect - 1].parent;
    above[effect] = left_out[parent] ? above[parent] : parent;
    group_of[effect] = above[effect] != 0 ? above[effect] - 1 : count + move;
    left_out[effect] = left_out[effect] || is_quiet(record.moves[move], effect);
    shown_[effect] = !left_out[effect] && suits(record.moves[move], effect);
  }

  group_starts_.resize(count + record.moves.size() + 1);
  for (std::size_t effect = count; effect > 0; --effect) {
    if (shown_[effect]) {
      shown_.at(above[effect]) = true;
      ++group_starts_[group_of[effect]];
    }
  }
  // Each group is filled from its end, which leaves the running sums at the starts.
  std::partial_sum(group_starts_.begin(), group_starts_.end(), group_starts_.begin());
  grouped_.resize(group_starts_.back());
  for (std::size_t effect = count; effect > 0; --effect) {
    if (shown_[effect]) {
      grouped_[--group_starts_[group_of[effect]]] = effect;
    }
  }

  list_moves();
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
  const std::vector<bool>& bookkeeping = chapter_->bookkeeping;
  return !(bookkeeping.empty() ? is_bookkeeping(change.key) : bookkeeping[index]) &&
         (!is_brief_ || set_off_by(change.effect).empty()) &&
         (!filter_.piece || concerns(change, *filter_.piece));
}

bool ReviewOutline::is_quiet(const Move& move, std::size_t effect) const {
  if (move.kind == MoveKind::edit) {
    return false;
  }
  if (!chapter_->quiet.empty()) {
    return chapter_->quiet[effect - 1];
  }
  const Effect& made = record_->effects[effect - 1];
  return made.rule.empty() && (made.card == Text("wake") || made.card == Text("next_player"));
}

bool ReviewOutline::suits(const Move& move, std::size_t effect) const {
  const Effect& made = record_->effects[effect - 1];
  const auto is_about = [&](const EntityId& entity) {
    const TickSpan ticks = ticks_of(*record_, effect);
    return made.subject == entity ||
           std::ranges::any_of(std::span(record_->changes).subspan(ticks.before, ticks.size()),
                               [&](const Change& change) { return concerns(change, entity); });
  };
  return (!filter_.piece || is_about(*filter_.piece)) &&
         (filter_.card.empty() || card_name(made.card) == filter_.card) &&
         (!filter_.player ||
          (move.player ? move.player == filter_.player : is_about(*filter_.player)));
}

}  // namespace elsewhen::ide
