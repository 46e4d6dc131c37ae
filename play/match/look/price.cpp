#include "elsewhen/price.h"

#include "words.h"

namespace elsewhen {

Cost in_units(Cost cost, const Look& look) {
  for (Charge& charge : cost) {
    if (const auto unit = unit_for(look.resources(), charge.resource, charge.amount)) {
      charge.resource = *unit;
    }
  }
  return cost;
}

}  // namespace elsewhen
