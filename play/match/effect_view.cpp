#include "effect_view.h"

#include <algorithm>
#include <map>

#include "guises.h"

namespace elsewhen {
namespace {

/// The first of those changes whose stat does not end as it began, with the value that it ends at.
template <typename Test>
std::optional<Change> first_of(std::span<const Change> changes, const Test& test) {
  std::map<std::pair<EntityId, Key>, const Value*> last_values;
  for (const Change& change : changes) {
    if (test(change)) {
      last_values[{change.entity, change.key}] = &change.new_value;
    }
  }
  for (const Change& change : changes) {
    if (const auto last = last_values.extract({change.entity, change.key});
        last && *last.mapped() != change.old_value) {
      return Change{change.entity, change.key, change.old_value, *last.mapped()};
    }
  }
  return std::nullopt;
}

Value part_of(const std::optional<Change>& change, const Text& part) {
  if (!change) {
    return nil;
  }
  if (part == blanks::entity) {
    return change->entity;
  }
  return part == blanks::old_value ? change->old_value : change->new_value;
}

}  // namespace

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

std::string EffectView::say(const Value& value) const {
  return value.is(ValueType::entity) ? title(value.as_entity()) : brief_label(value);
}

Value EffectView::answer(std::span<const Text> blank) const {
  const Text& word = blank.front();
  const auto change_of = [this](const Key& key) {
    return first_of(changes(), [&key](const Change& change) { return change.key == key; });
  };
  if (blank.size() > 1 && blanks::is_part_of_change(blank[1])) {
    return follow(*this, part_of(change_of(word), blank[1]), blank.subspan(2));
  }
  Value start;
  if (word == blanks::subject) {
    start = effect_->subject;
  } else if (word == blanks::winner) {
    const Value result = part_of(change_of(keys::result), blanks::new_value);
    start = result.is_nil() || result == Value("draw") ? nil : Value(EntityId(to_label(result)));
  } else if (word == blanks::created || word == blanks::destroyed) {
    // The portals of a place come and go with it, and are seldom what is meant.
    const auto does_it = [&word](const Change& change) {
      const Value& kind = word == blanks::created ? change.new_value : change.old_value;
      return change.key == keys::kind && !kind.is_nil() && kind != Value(kinds::portal);
    };
    start = part_of(first_of(changes(), does_it), blanks::entity);
  } else {
    const auto is_the_games = [](const Change& change) { return !is_bookkeeping(change.key); };
    start = part_of(first_of(changes(), is_the_games), word);
  }
  return follow(*this, start, blank.subspan(1));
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
