#include "elsewhen/price.h"

#include <algorithm>

namespace elsewhen {

Cost in_units(Cost cost, const Look& look) {
  for (Charge& charge : cost) {
    const auto resource = std::ranges::find(look.resources(), charge.resource, &ResourceLook::stat);
    if (charge.amount == Value(1) && resource != look.resources().end() &&
        !resource->unit.empty()) {
      charge.resource = Key(resource->unit);
    }
  }
  return cost;
}

}  // namespace elsewhen
