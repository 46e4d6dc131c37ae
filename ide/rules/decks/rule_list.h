#pragma once

#include <array>
#include <vector>

#include "elsewhen/card.h"
#include "elsewhen/world.h"

namespace elsewhen::ide {

inline constexpr std::array deck_kinds{CardKind::trigger, CardKind::prereq, CardKind::action};

/// The stats of one `rule:NAME`. What an edit has left malformed reads as its default.
struct RuleEntry {
  Text name;
  Value on{};
  std::vector<Text> when{};
  Value priority{};  ///< A number.
  Value order{};     ///< A number, or nil, which goes last.
  bool enabled = true;
  std::array<std::vector<Text>, deck_kinds.size()> decks{};
  Value watch{};  ///< Nil unless the rule sleeps.

  const std::vector<Text>& deck(CardKind kind) const {
    return decks.at(static_cast<std::size_t>(kind));
  }
  bool is_move() const;
  bool is_modifier() const;
  bool is_facade() const;

  friend bool operator==(const RuleEntry&, const RuleEntry&) = default;
};

/// In running order: by priority, highest first, and then by order.
using RuleList = std::vector<RuleEntry>;

RuleList read_rules(const World& world);
/// Null if there is none.
const RuleEntry* find_rule(const RuleList& rules, const Text& name);

/// The stat that holds the deck of that kind.
Key deck_key(CardKind kind);

/// What a stat holds that may be one name or a list of them. Empty for nil.
std::vector<Text> names_of(const Value& value);
Value name_list(const std::vector<Text>& names);

}  // namespace elsewhen::ide
