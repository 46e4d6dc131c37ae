#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "elsewhen/value.h"

namespace elsewhen {

class Scene;

enum class CardKind : std::uint8_t {
  trigger,  ///< Any one that is true wakes its rule.
  prereq,   ///< All must be true.
  action,   ///< Run in order. The only kind that may write or draw dice.
  hook,     ///< Any other function of a game. It is in no deck.
};

/// "trigger", "prereq", "action" or "hook".
std::string_view kind_name(CardKind kind);

/// How every part of a game is called. The detail is the move's choice, the event's detail or what
/// the trigger returned.
template <typename Result>
using CardFunction =
    std::function<Result(const EntityId& subject, Scene& scene, const Value& detail)>;

/// A named function with a description.
struct Card {
  Text name;
  CardKind kind = CardKind::action;
  std::string description{};
  Text source{};  ///< `file:line`. Empty for a card written in C++.
  CardFunction<Value> run{};
};

}  // namespace elsewhen
