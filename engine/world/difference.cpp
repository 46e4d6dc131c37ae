#include "elsewhen/difference.h"

#include <algorithm>
#include <tuple>

namespace elsewhen {

std::vector<Difference> differences(const World& left, const World& right) {
  std::vector<Difference> found;
  for (const EntityId& entity : left.entities()) {
    for (const auto& [key, value] : left.stats(entity)) {
      if (const Value& other = right.get(entity, key); other != value) {
        found.push_back({entity, key, value, other});
      }
    }
  }
  for (const EntityId& entity : right.entities()) {
    for (const auto& [key, value] : right.stats(entity)) {
      if (left.get(entity, key).is_nil()) {
        found.push_back({entity, key, nil, value});
      }
    }
  }
  std::ranges::sort(found, {}, [](const Difference& one) { return std::tie(one.entity, one.key); });
  return found;
}

}  // namespace elsewhen
