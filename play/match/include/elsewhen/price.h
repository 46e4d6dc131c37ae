#pragma once

#include "elsewhen/cost.h"
#include "elsewhen/look.h"

namespace elsewhen {

/// The cost for showing: a charge of 1 names its resource's `unit`, as in "1 hour".
Cost in_units(Cost cost, const Look& look);

}  // namespace elsewhen
