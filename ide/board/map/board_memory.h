#pragma once

#include <cstddef>
#include <unordered_map>
#include <vector>

#include <QPointF>

#include "elsewhen/value.h"

namespace elsewhen::ide {

/// What keeps a board looking the same from one moment to the next.
struct BoardMemory {
  std::unordered_map<EntityId, QPointF> laid_out;
  std::unordered_map<EntityId, QPointF> dragged;
  /// The types of things in the order they were met, which gives each its shape and colour.
  std::vector<Value> types;

  /// Adds the type if it is new. Beyond some dozens, all further types share a number.
  std::size_t number_of(const Value& type);
};

}  // namespace elsewhen::ide
