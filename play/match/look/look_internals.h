#pragma once

#include <vector>

#include "elsewhen/look.h"
#include "elsewhen/look_sheet.h"

namespace elsewhen {

/// What the copies of a Look share. It never changes.
struct Look::Parts {
  LookSheet sheet;
  BoardLook board{};
  std::vector<StatName> charts{};
};

}  // namespace elsewhen
