#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/world.h"

namespace elsewhen {

class Scene;

enum class CardKind : std::uint8_t {
  trigger,   ///< Any one that is true wakes its rule.
  prereq,    ///< All must be true.
  action,    ///< Run in order. The only kind that may write or draw dice.
  hook,      ///< Any other function of a game. It is in no deck.
  modifier,  ///< Gives a stat's effective value. It belongs to its rule, and is in no deck.
};

/// "trigger", "prereq", "action", "hook" or "modifier".
constexpr std::string_view kind_name(CardKind kind) {
  constexpr std::array<std::string_view, 5> names{"trigger", "prereq", "action", "hook",
                                                  "modifier"};
  return names[static_cast<std::size_t>(kind)];
}

/// How every part of a game is called. The detail is the move's choice, the event's detail or what
/// the trigger returned.
template <typename Result>
using CardFunction =
    std::function<Result(const EntityId& subject, Scene& scene, const Value& detail)>;

/// A named function with a description. A card that is written in Lua keeps its interpreter alive.
struct Card {
  Text name;
  CardKind kind = CardKind::action;
  std::string description{};
  Text source{};  ///< `file:line`. Empty for a card written in C++.
  CardFunction<Value> run{};
  /// In order, each with its default or nil. In a card from with_arguments(), with its argument.
  std::vector<Stat> parameters{};
};

/// A card as a declaration, a deck or an effect names it: `claim`, `claim(2)` or `claim(n=2)`.
struct CardUse {
  Text card;
  /// Those given by position have an empty key.
  std::vector<Stat> arguments{};

  friend bool operator==(const CardUse&, const CardUse&) = default;
};

/// Throws an Error if the brackets or the arguments are not well formed.
CardUse read_card_use(std::string_view text);
/// What read_card_use() reads.
std::string to_string(const CardUse& use);
/// The name without any arguments. Never throws.
Text card_name(const Text& use);

/// The card as a deck uses it: its name has all the arguments by name, and its description has them
/// filled in. Throws an Error for an argument that is missing, unknown or given twice.
Card with_arguments(const Card& card, const CardUse& use);

/// The text with each `{parameter}` replaced by its argument. Other braces stay.
std::string fill_in(std::string_view text, const std::vector<Stat>& arguments);

}  // namespace elsewhen
