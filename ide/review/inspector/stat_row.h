#pragma once

#include <cstdint>

#include <QString>

#include "elsewhen/value.h"

namespace elsewhen::ide {

/// One row of the inspector.
struct StatRow {
  enum class Kind : std::uint8_t {
    stat,
    link,      ///< Its key is the heading of its group, and its value the entity.
    more,      ///< Stands for the rest of a group.
    step,      ///< Of a plan. Its key is its turn.
    call_off,  ///< Its value is the plan.
  };

  Kind kind = Kind::stat;
  Key key;
  Value value{};
  QString text{};       ///< What a row that is no stat says.
  bool lit = false;     ///< Whether the selected effect changed it.
  Value effective{};    ///< Nil unless a modifier changes it.
  QString condition{};  ///< What a step expects.
};

}  // namespace elsewhen::ide
