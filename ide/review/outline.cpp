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

Outline::Outline(const Chapter& chapter, ReviewFilter filter)
    : record_(chapter.record.get()),
      filter_(std::move(filter)),
      is_brief_(!chapter.headlines.empty() && !filter_.in_full && !filter_.piece &&
                filter_.card.empty()),
      shown_(record_->effects.size() + 1) {
  const TurnRecord& record = *record_;
  const std::size_t count = record.effects.size();
  std::vector<bool> told(count + 1);
  for (const Headline& headline : is_brief_ ? chapter.headlines : std::vector<Headline>{}) {
    told[headline.payment] = true;
    told[headline.echo] = true;
  }
  std::vector<std::size_t> group_of(count + 1);
  std::size_t move = 0;
  for (std::size_t effect = 1; effect <= count; ++effect) {
    while (move + 1 < record.moves.size() && record.moves[move].last_effect < effect) {
      ++move;
    }
    const std::size_t parent = record.effects[effect - 1].parent;
    group_of[effect] = parent != 0 && !told[parent] ? parent - 1 : count + move;
  }

  mark_news();
  group_starts_.resize(count + record.moves.size() + 1);
  for (std::size_t effect = count; effect > 0; --effect) {
    shown_[effect] = shown_[effect] && !told[effect];
    if (shown_[effect]) {
      shown_.at(record.effects[effect - 1].parent) = true;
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

void Outline::mark_news() {
  const std::vector<Change>& changes = record_->changes;
  auto move = record_->moves.begin();
  for (auto change = changes.begin(); change != changes.end();) {
    while (move + 1 < record_->moves.end() && move->last_effect < change->effect) {
      ++move;
    }
    if (suits(*move, *change)) {
      shown_[change->effect] = true;
      change = changes.begin() + tick_after(*record_, change->effect).number;
    } else {
      ++change;
    }
  }
}

void Outline::list_moves() {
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

std::span<const std::size_t> Outline::group(std::size_t index) const {
  return std::span(grouped_).subspan(group_starts_.at(index),
                                     group_starts_.at(index + 1) - group_starts_[index]);
}

std::span<const std::size_t> Outline::effects_of(std::size_t move) const {
  return group(record_->effects.size() + move - 1);
}

std::span<const std::size_t> Outline::set_off_by(std::size_t effect) const {
  return group(effect - 1);
}

bool Outline::concerns(const Change& change, const EntityId& entity) const {
  const auto names_it = [&entity](const Value& value) {
    return value.is(ValueType::entity) && value.view() == entity.view();
  };
  return change.entity == entity || names_it(change.old_value) || names_it(change.new_value) ||
         record_->effects[change.effect - 1].subject == entity;
}

bool Outline::shows(const Change& change) const {
  return !is_bookkeeping(change.key) && (!is_brief_ || set_off_by(change.effect).empty()) &&
         (!filter_.piece || concerns(change, *filter_.piece));
}

bool Outline::suits(const Move& move, const Change& change) const {
  // These stats stay out of sight, but the sentences that tell of them are news.
  const bool is_news = !is_bookkeeping(change.key) || move.kind == MoveKind::edit ||
                       change.key == keys::member_of || change.key == keys::over ||
                       change.key == out_key || change.key == altered_key ||
                       change.key == cancelled_key;
  return is_news && (!filter_.piece || concerns(change, *filter_.piece)) &&
         (filter_.card.empty() ||
          card_name(record_->effects[change.effect - 1].card) == filter_.card) &&
         (!filter_.player ||
          (move.player ? move.player == filter_.player : concerns(change, *filter_.player)));
}

}  // namespace elsewhen::ide
