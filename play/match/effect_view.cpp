#include "effect_view.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_set>

#include "elsewhen/card.h"
#include "elsewhen/error.h"
#include "elsewhen/standings.h"

#include "guises.h"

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
           return change.new_value.is_true() && change.old_value.is_true() &&
                  !size_of(change).is_nil() &&
                  change.new_value.as_real() < change.old_value.as_real();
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

Value EffectView::answer(std::span<const Text> blank) const {
  const Text& word = blank.front();
  const auto changes_of = [this](const Key& key) {
    return net_changes(changes(), [&key](const Change& change) { return change.key == key; });
  };
  if (blank.size() > 1 && blanks::is_part_of_change(blank[1]) && !blanks::is_role(word) &&
      word != blanks::entity) {
    return answer_for_changes(changes_of(word), blank.subspan(1));
  }
  const std::vector<Stat> arguments = arguments_of(effect_->card);
  Value start;
  if (word == blanks::subject) {
    start = effect_->subject;
  } else if (word == blanks::event) {
    std::string words = effect_->event.str();
    std::ranges::replace(words, '_', ' ');
    start = words.empty() ? nil : Value(words);
  } else if (word == blanks::out) {
    const Value::List players = entities_in(changes_of(out_key));
    return players.empty() ? nil : follow_each(*this, Value::list(players), blank.subspan(1));
  } else if (word == blanks::winner) {
    const std::vector<Change> results = changes_of(keys::result);
    const Value result = results.empty() ? nil : results.front().new_value;
    start = result.is_nil() || result == Value("draw") ? nil : Value(EntityId(to_label(result)));
  } else if (word == blanks::created || word == blanks::destroyed) {
    // The portals of a place come and go with it, and are seldom what is meant.
    const std::vector<Change> lives = net_changes(changes(), [&word](const Change& change) {
      const Value& kind = word == blanks::created ? change.new_value : change.old_value;
      return change.key == keys::kind && !kind.is_nil() && kind != Value(kinds::portal);
    });
    start = lives.empty() ? nil : Value(lives.front().entity);
  } else if (const auto argument = std::ranges::find(arguments, word, &Stat::key);
             argument != arguments.end()) {
    start = argument->value;
  } else {
    const auto is_the_games = [](const Change& change) { return !is_bookkeeping(change.key); };
    return answer_for_changes(net_changes(changes(), is_the_games), blank);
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
