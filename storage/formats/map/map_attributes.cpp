#include "map_attributes.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/stats.h"

namespace elsewhen {

const Value& stat_in(const std::vector<Stat>& stats, const Key& key) {
  const auto found = std::ranges::find(stats, key, &Stat::key);
  return found == stats.end() ? nil : found->value;
}

void set_stat(std::vector<Stat>& stats, const Key& key, const Value& value) {
  Stat stat{key, value};
  std::erase_if(stats, [&stat](const Stat& old) { return old.key == stat.key; });
  if (!stat.value.is_nil()) {
    stats.push_back(std::move(stat));
  }
}

void offer_stat(std::vector<Stat>& stats, const Key& key, const Value& value) {
  if (stat_in(stats, key).is_nil()) {
    set_stat(stats, key, value);
  }
}

std::string usual_portal_name(const EntityId& origin, const EntityId& destination,
                              const Value& layer) {
  const bool is_default = layer.is_nil() || layer == Value(default_layer);
  return fmt::format("{}{}>{}", is_default ? "" : to_label(layer) + ":", origin.view(),
                     destination.view());
}

}  // namespace elsewhen
