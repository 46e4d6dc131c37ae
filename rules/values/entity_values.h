#pragma once

#include <functional>

#include "elsewhen/value.h"

/// Finding and replacing the entities inside a value.

namespace elsewhen {

/// Whether the value is an entity that is meant, or holds one at any depth.
bool mentions(const Value& value, const std::function<bool(const EntityId&)>& is_meant);

/// The value with each entity in it, at any depth, put through `replace`.
Value with_entities_replaced(const Value& value,
                             const std::function<EntityId(const EntityId&)>& replace);

}  // namespace elsewhen
