#pragma once

#include "elsewhen/cost.h"
#include "elsewhen/look.h"

namespace elsewhen {

/// The cost for showing: a charge of 1 names its resource's `unit`, as in "1 hour". The
/// resources of the result are words for describe(), and need not be stats.
Cost in_units(Cost cost, const Look& look);

}  // namespace elsewhen
