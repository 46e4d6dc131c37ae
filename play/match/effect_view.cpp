#include "effect_view.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <unordered_set>

#include "elsewhen/archive.h"
#include "elsewhen/card.h"
#include "elsewhen/error.h"
#include "elsewhen/piles.h"
#include "elsewhen/standings.h"

#include "guises.h"
#include "plan_sentence.h"
#include "stand_ins.h"

namespace elsewhen {
namespace {

/// One change for each of those stats that does not end as it began, in the order they began in.
template <typename Test>
std::vector<Change> net_changes(std::span<const Change> changes, const Test& test) {
  std::map<std::pair<EntityId, Key>, const Value*> last_values;
  for (const Change& change : changes) {
    if (test(change)) {
      last_values[{change.entity, change.key}] = &change.new_value;
    }
  }
  std::vector<Change> net;
  for (const Change& change : changes) {
    if (const auto last = last_values.extract({change.entity, change.key});
        last && *last.mapped() != change.old_value) {
      net.push_back({change.entity, change.key, change.old_value, *last.mapped()});
    }
  }
  return net;
}

Value::List entities_in(const std::vector<Change>& changes) {
  Value::List entities;
  std::unordered_set<EntityId> seen;
  for (const Change& change : changes) {
    if (seen.insert(change.entity).second) {
      entities.emplace_back(change.entity);
    }
  }
  return entities;
}

/// As follow(), but from each item of a list. Nil if the way ends for any of them.
Value follow_each(const EffectView& view, const Value& start, std::span<const Text> keys) {
  if (!start.is(ValueType::list)) {
    return follow(view, start, keys);
  }
  Value::List ends;
  for (const Value& item : start.as_list()) {
    if (ends.emplace_back(follow(view, item, keys)).is_nil()) {
      return nil;
    }
  }
  return Value::list(std::move(ends));
}

/// Text that names a type goes by the type's title, if all its things have the same.
Value titled_if_type(const LookSheet& sheet, const Value& value) {
  const auto guises =
      value.is(ValueType::text) ? sheet.entities.find(value.as_text()) : sheet.entities.end();
  if (guises == sheet.entities.end()) {
    return value;
  }
  const auto no_stat = [](std::span<const Text>) { return std::optional<std::string>(); };
  const std::optional<Phrase>& title = guises->second.back().title;
  const std::optional<std::string> words = title ? title->fill(no_stat) : std::nullopt;
  return words ? Value(*words) : value;
}

}  // namespace

Value size_of(const Change& change) {
  const Value from = change.old_value.is_nil() ? Value(0) : change.old_value;
  const Value to = change.new_value.is_nil() ? Value(0) : change.new_value;
  const auto is_number = [](const Value& value) {
    return value.is(ValueType::integer) || value.is(ValueType::real);
  };
  if (!is_number(from) || !is_number(to)) {
    return nil;
  }
  constexpr double exact_below = 1e15;
  const double size = std::abs(to.as_real() - from.as_real());
  const bool is_whole = from.is(ValueType::integer) && to.is(ValueType::integer);
  return is_whole && size < exact_below ? Value(static_cast<std::int64_t>(size)) : Value(size);
}

std::vector<Stat> arguments_of(const Text& card) {
  if (card.view().find('(') == std::string_view::npos) {
    return {};
  }
  try {
    return read_card_use(card.view()).arguments;
  } catch (const Error&) {
    return {};
  }
}

EffectView::EffectView(const LookSheet& sheet, const World& world, const TurnRecord& record,
                       std::size_t effect)
    : sheet_(&sheet),
      world_(&world),
      effect_(&record.effects.at(effect - 1)),
      all_(record.changes),
      first_(static_cast<std::size_t>(std::ranges::lower_bound(all_, effect, {}, &Change::effect) -
                                      all_.begin())),
      end_(static_cast<std::size_t>(std::ranges::upper_bound(all_, effect, {}, &Change::effect) -
                                    all_.begin())) {}

std::span<const Change> EffectView::changes() const {
  if (!is_through_facade()) {
    return recorded();
  }
  if (!retold_) {
    retold_ = with_cards_followed(*this);
  }
  return *retold_;
}

bool EffectView::is_through_facade() const {
  return world_->get(world_entity, keys::seed).is_nil() &&
         !world_->get(world_entity, keys::rules).is_nil();
}

bool EffectView::is_engines(const Text& card) const {
  if (effect_->card != card || !effect_->source.empty()) {
    return false;
  }
  // These two go under the rule that they serve, as a card in C++ of that name would.
  if (card == engine_cards::wake || card == engine_cards::read) {
    return std::ranges::all_of(recorded(), [](const Change& change) {
      return change.key == read_key || change.key.view().starts_with(awake_prefix);
    });
  }
  return effect_->rule.empty() || card == engine_cards::no_change;
}

std::optional<EntityId> EffectView::plan() const {
  return is_engines(engine_cards::follow_plan) || is_engines(engine_cards::cancel_plan)
             ? std::optional(effect_->subject)
             : std::nullopt;
}

bool EffectView::is_pile(const Value& place) const {
  return place.is(ValueType::entity) && elsewhen::is_pile(*world_, place.as_entity());
}

bool EffectView::is_of_plan(const Change& change) const {
  if (change.key == keys::kind) {
    return change.old_value == Value(kinds::plan) || change.new_value == Value(kinds::plan);
  }
  constexpr auto own_stats =
      std::to_array<std::string_view>({"subject", "type", "title", "goal", "steps", "done", "due"});
  if (std::ranges::count(own_stats, change.key.view()) == 0) {
    return false;
  }
  if (world_->exists(change.entity)) {
    return world_->is(change.entity, kinds::plan);
  }
  // To search for each of a crowd that has gone would cost the square of its size.
  constexpr std::size_t crowd = 1000;
  return (end_ - first_ < crowd || change.key != keys::type) &&
         get(change.entity, keys::kind) == Value(kinds::plan);
}

bool EffectView::is_of_pile_order(const Change& change) const {
  if ((change.key != position_key && change.key != seen_by_key) || !world_->has_piles()) {
    return false;
  }
  const auto puts_it_in = [&](const Change& other) {
    return other.entity == change.entity && other.key == keys::location && is_pile(other.new_value);
  };
  return is_pile(world_->get(change.entity, keys::location)) ||
         is_pile(get(change.entity, keys::location)) || std::ranges::any_of(recorded(), puts_it_in);
}

bool EffectView::is_bookkeeping(const Change& change) const {
  const bool makes_a_stand_in =
      change.key == keys::kind || change.key == keys::type || change.key == masked_key;
  return is_engines_key(change.key) || is_of_plan(change) || is_of_pile_order(change) ||
         (makes_a_stand_in && is_stand_in(*this, change.entity));
}

std::optional<Value> EffectView::nearby(const EntityId& entity, const Key& key,
                                        std::size_t reach) const {
  const auto is_it = [&](std::size_t i) { return all_[i].entity == entity && all_[i].key == key; };
  for (std::size_t i = first_; i < std::min(end_ + reach, all_.size()); ++i) {
    if (is_it(i)) {
      return i < end_ && all_[i].old_value.is_nil() ? all_[i].new_value : all_[i].old_value;
    }
  }
  for (std::size_t i = first_; i > first_ - std::min(reach, first_); --i) {
    if (is_it(i - 1)) {
      return all_[i - 1].new_value;
    }
  }
  return std::nullopt;
}

Value EffectView::get(const EntityId& entity, const Key& key) const {
  // Far enough for the rest of a move, such as the promotion of the pawn that has just stepped.
  constexpr std::size_t close = 128;
  if (const auto value = nearby(entity, key, world_->exists(entity) ? close : all_.size())) {
    return *value;
  }
  return world_->get(entity, key);
}

std::string EffectView::title(const EntityId& entity) const {
  return title_of(*sheet_, *this, entity);
}

bool EffectView::is_payment() const {
  return effect_->card == Text("pay") && effect_->source.empty() && !effect_->rule.empty() &&
         effect_->event.empty() && std::ranges::all_of(changes(), [](const Change& change) {
           return change.key.view().starts_with(awake_prefix) ||
                  (change.new_value.is_true() && change.old_value.is_true() &&
                   !size_of(change).is_nil() &&
                   change.new_value.as_real() < change.old_value.as_real());
         });
}

std::string EffectView::say(const Value& value) const {
  if (!value.is(ValueType::list)) {
    return value.is(ValueType::entity) ? title(value.as_entity()) : brief_label(value);
  }
  std::vector<std::string> items;
  for (const Value& item : value.as_list()) {
    items.push_back(say(item));
  }
  return listing(items);
}

Value EffectView::answer_for_changes(const std::vector<Change>& changes,
                                     std::span<const Text> blank) const {
  const Text& part = blank.front();
  if (changes.empty()) {
    return nil;
  }
  if (part == blanks::count) {
    return static_cast<std::int64_t>(entities_in(changes).size());
  }
  const Change& first = changes.front();
  Value start;
  if (part == blanks::entities) {
    start = Value::list(entities_in(changes));
  } else if (part == blanks::entity) {
    start = first.entity;
  } else if (part == blanks::change) {
    start = size_of(first);
  } else if (blanks::is_part_of_change(part)) {
    start = part == blanks::old_value ? first.old_value : first.new_value;
  }
  return follow_each(*this, start, blank.subspan(1));
}

/// The net changes that a blank can stand for.
template <typename Test>
std::vector<Change> EffectView::news(const Test& test) const {
  std::vector<Change> found = net_changes(
      changes(), [&](const Change& change) { return test(change) && !is_of_plan(change); });
  if (!is_through_facade()) {
    return found;
  }
  // What comes into sight has not gained its stats, and is seldom what the card has moved.
  const std::unordered_set<EntityId> passing = comers_and_goers(changes());
  std::erase_if(found, [&passing](const Change& change) {
    return passing.contains(change.entity) && change.key != keys::location;
  });
  const auto is_passing = [&](const Change& change) { return passing.contains(change.entity); };
  if (!std::ranges::all_of(found, is_passing)) {
    std::erase_if(found, is_passing);
  }
  return found;
}

/// For `{created}`, `{destroyed}` and `{plan}`.
Value EffectView::first_life(const Text& word) const {
  // The portals of a place come and go with it, and are seldom what is meant.
  const std::vector<Change> lives = net_changes(changes(), [&word](const Change& change) {
    const Value& kind = word == blanks::destroyed ? change.old_value : change.new_value;
    return change.key == keys::kind && !kind.is_nil() && kind != Value(kinds::portal) &&
           (kind == Value(kinds::plan)) == (word == blanks::plan);
  });
  return lives.empty() ? nil : Value(lives.front().entity);
}

Value EffectView::answer(std::span<const Text> blank) const {
  const Text& word = blank.front();
  const auto changes_of = [this](const Key& key) {
    return news([&key](const Change& change) { return change.key == key; });
  };
  if (blank.size() > 1 && blanks::is_part_of_change(blank[1]) && !blanks::is_role(word) &&
      word != blanks::entity) {
    return answer_for_changes(changes_of(word), blank.subspan(1));
  }
  const std::vector<Stat> arguments = arguments_of(effect_->card);
  Value start;
  if (word == blanks::subject) {
    start = plan() ? get(effect_->subject, keys::subject) : Value(effect_->subject);
  } else if (word == blanks::event) {
    start = effect_->event.empty() ? nil : Value(in_words(effect_->event));
  } else if (word == blanks::out) {
    const Value::List players = entities_in(changes_of(out_key));
    return players.empty() ? nil : follow_each(*this, Value::list(players), blank.subspan(1));
  } else if (word == blanks::winner) {
    const std::vector<Change> results = changes_of(keys::result);
    const Value result = results.empty() ? nil : results.front().new_value;
    start = result.is_nil() || result == Value("draw") ? nil : Value(EntityId(to_label(result)));
  } else if (word == blanks::created || word == blanks::destroyed) {
    start = first_life(word);
  } else if (const auto argument = std::ranges::find(arguments, word, &Stat::key);
             argument != arguments.end()) {
    start = argument->value;
  } else if (word == blanks::plan) {
    start = plan() ? Value(effect_->subject) : first_life(word);
  } else if (word == blanks::reason) {
    const std::string reason = reason_for_cancelling(*this);
    start = reason.empty() ? nil : Value(reason);
  } else {
    return answer_for_changes(
        news([this](const Change& change) { return !is_bookkeeping(change); }), blank);
  }
  return follow(*this, start, blank.subspan(1));
}

std::optional<std::string> EffectView::fill(const Phrase& sentence, const Move& decision) const {
  return sentence.fill([&](std::span<const Text> blank) {
    Value start = decision.choice.at(blank.front());
    if (start.is_nil() && blank.front() == blanks::choice) {
      start = decision.choice;
    } else if (start.is_nil() && blank.front() == blanks::player && decision.player) {
      start = *decision.player;
    }
    const Value value = titled_if_type(*sheet_, follow_each(*this, start, blank.subspan(1)));
    const std::string words = value.is_nil() ? "" : say(value);
    return words.empty() ? std::nullopt : std::optional(words);
  });
}

std::optional<std::string> EffectView::fill(const Phrase& sentence) const {
  return sentence.fill([this](std::span<const Text> blank) {
    const Value value = answer(blank);
    return value.is_nil() ? std::nullopt : std::optional(say(value));
  });
}

std::string capitalised(std::string sentence) {
  const std::string_view word = std::string_view(sentence).substr(0, sentence.find(' '));
  if (!word.empty() && word.front() >= 'a' && word.front() <= 'z' &&
      word.find_first_of("0123456789_>") == std::string_view::npos) {
    sentence.front() = static_cast<char>(sentence.front() - 'a' + 'A');
  }
  return sentence;
}

}  // namespace elsewhen
