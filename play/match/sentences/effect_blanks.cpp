#include <algorithm>
#include <map>
#include <unordered_set>

#include "elsewhen/result_name.h"
#include "elsewhen/standings.h"

#include "effect_view.h"
#include "look/guises.h"
#include "plan_sentence.h"
#include "stand_ins.h"

/// How an EffectView fills the blanks of a sentence.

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

Value winner_in(const std::vector<Change>& results) {
  const Value result = results.empty() ? nil : results.front().new_value;
  return names_a_winner(result_name(result)) ? Value(EntityId(to_label(result))) : nil;
}

}  // namespace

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
  return without_strays(std::move(found));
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
    const Value::List players = entities_in(changes_of(keys::out));
    return players.empty() ? nil : follow_each(*this, Value::list(players), blank.subspan(1));
  } else if (word == blanks::winner) {
    start = winner_in(changes_of(keys::result));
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

}  // namespace elsewhen
