#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "elsewhen/look_sheet.h"
#include "elsewhen/records.h"

#include "look/words.h"

namespace elsewhen {

/// One effect, with the stats as it found them, whichever world of its turn is at hand. All that it
/// is given must outlive it.
class EffectView {
public:
  /// The record must hold an effect of that number.
  EffectView(const LookSheet& sheet, const World& world, const TurnRecord& record,
             std::size_t effect);

  const Effect& effect() const { return *effect_; }
  const LookSheet& sheet() const { return *sheet_; }
  /// As the record has them.
  std::span<const Change> recorded() const { return all_.subspan(first_, end_ - first_); }
  /// The same, but through a facade a card that comes and goes as stand-ins moves instead.
  std::span<const Change> changes() const;
  /// Whether the world is a viewer's, where to be made or destroyed may be to come or go from
  /// sight.
  bool is_through_facade() const;
  /// Whether it is the engine's own effect of that name, and no card or edit.
  bool is_engines(const Text& card) const;
  /// The plan that it follows or cancels.
  std::optional<EntityId> plan() const;
  /// Whether it is the engine's own taking of a move's cost.
  bool is_payment() const;

  bool has_piles() const { return world_->has_piles(); }
  bool is_pile(const Value& place) const;
  bool is_of_plan(const Change& change) const;
  /// Whether it is the `position` or the `seen_by` of a card.
  bool is_of_pile_order(const Change& change) const;
  /// See Look::is_bookkeeping().
  bool is_bookkeeping(const Change& change) const;

  /// A stat just before the effect, or else as the effect first set it.
  Value get(const EntityId& entity, const Key& key) const;
  std::string title(const EntityId& entity) const;
  /// A value in a sentence: an entity goes by its title, also in a list.
  std::string say(const Value& value) const;

  /// The phrase with the effect in its blanks. None if it has nothing for one of them.
  std::optional<std::string> fill(const Phrase& sentence) const;
  /// The same for the decision that the effect belongs to.
  std::optional<std::string> fill(const Phrase& sentence, const Move& decision) const;
  /// The first that can be filled, with a capital. The arguments that follow are for fill().
  template <typename... Decision>
  std::optional<std::string> first_of(const std::vector<Phrase>& sentences,
                                      const Decision&... decision) const {
    for (const Phrase& phrase : sentences) {
      if (std::optional<std::string> sentence = fill(phrase, decision...)) {
        return capitalised(std::move(*sentence));
      }
    }
    return std::nullopt;
  }

private:
  std::optional<Value> nearby(const EntityId& entity, const Key& key, std::size_t reach) const;
  template <typename Test>
  std::vector<Change> news(const Test& test) const;
  Value first_life(const Text& word) const;
  Value answer(std::span<const Text> blank) const;
  Value answer_for_changes(const std::vector<Change>& changes, std::span<const Text> blank) const;

  const LookSheet* sheet_;
  const World* world_;
  const Effect* effect_;
  std::span<const Change> all_;
  std::size_t first_;
  std::size_t end_;
  mutable std::optional<std::vector<Change>> retold_;
};

/// How far a number went, where a missing one is 0. Nil for anything else.
Value size_of(const Change& change);

}  // namespace elsewhen
