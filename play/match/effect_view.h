#pragma once

#include <optional>
#include <span>
#include <string>

#include "elsewhen/look_sheet.h"
#include "elsewhen/records.h"

namespace elsewhen {

/// One effect, with the stats as it found them, whichever world of its turn is at hand. All that it
/// is given must outlive it.
class EffectView {
public:
  /// The record must hold an effect of that number.
  EffectView(const LookSheet& sheet, const World& world, const TurnRecord& record,
             std::size_t effect);

  const Effect& effect() const { return *effect_; }
  std::span<const Change> changes() const { return all_.subspan(first_, end_ - first_); }
  /// Whether it is the engine's own taking of a move's cost.
  bool is_payment() const;

  /// A stat just before the effect, or else as the effect first set it.
  Value get(const EntityId& entity, const Key& key) const;
  std::string title(const EntityId& entity) const;
  /// A value in a sentence: an entity goes by its title, also in a list.
  std::string say(const Value& value) const;

  /// The phrase with the effect in its blanks. None if it has nothing for one of them.
  std::optional<std::string> fill(const Phrase& sentence) const;
  /// The same for the decision that the effect belongs to.
  std::optional<std::string> fill(const Phrase& sentence, const Move& decision) const;

private:
  std::optional<Value> nearby(const EntityId& entity, const Key& key, std::size_t reach) const;
  Value answer(std::span<const Text> blank) const;
  Value answer_for_changes(const std::vector<Change>& changes, std::span<const Text> blank) const;

  const LookSheet* sheet_;
  const World* world_;
  const Effect* effect_;
  std::span<const Change> all_;
  std::size_t first_;
  std::size_t end_;
};

/// Whether the key is one of the engine's, which start with an underscore.
inline bool is_bookkeeping(const Key& key) {
  return key.view().starts_with('_');
}

/// How far a number went, where a missing one is 0. Nil for anything else.
Value size_of(const Change& change);

/// Those in a card's name, as in `claim(n=2)`. None if they cannot be read.
std::vector<Stat> arguments_of(const Text& card);

/// With a capital, unless the first word is a name such as `w7`, which must stay as it is spelt.
std::string capitalised(std::string sentence);

}  // namespace elsewhen
