#include "elsewhen/cost.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/error.h"

namespace elsewhen {

bool is_affordable(const Cost& cost) {
  return std::ranges::all_of(cost, &Charge::is_affordable);
}

std::string describe(const Cost& cost, const EntityId& player) {
  std::vector<std::string> parts;
  parts.reserve(cost.size());
  for (const Charge& charge : cost) {
    parts.push_back(fmt::format("{} {}{}", to_label(charge.amount), charge.resource.view(),
                                charge.payer == player ? "" : " of " + charge.payer.str()));
  }
  return parts.empty() ? "nothing" : listing(parts);
}

}  // namespace elsewhen
