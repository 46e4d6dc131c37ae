#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "lua/binding/binding.h"

namespace elsewhen {

/// A move as `world:moves()` lists it: a map of `move` and `choice`.
inline Value as_item(const Decision& decision) {
  return Value::map({{"move", decision.move}, {"choice", decision.choice}});
}

/// The inverse. None if the value is no such map.
inline std::optional<Decision> decision_in(const Value& item) {
  const Value& move = item.at("move");
  if (!move.is(ValueType::text)) {
    return std::nullopt;
  }
  return Decision{move.as_text(), item.at("choice")};
}

/// The same from the stack. If there is none, it throws an Error that says what is `wanted`.
inline Decision decision_at(Binding& binding, int index,
                            std::string_view wanted = "an item of world:moves()") {
  std::optional<Decision> decision = decision_in(binding.value_at(index));
  if (!decision) {
    binding.refuse(index, "the move", wanted);
  }
  return std::move(*decision);
}

}  // namespace elsewhen
