#include "entity_stats.h"

#include <utility>

#include "elsewhen/sandbox.h"
#include "elsewhen/stats.h"

namespace elsewhen {

void resolve_names(const Key& key, Value& value) {
  if (value.is(ValueType::text) &&
      (key == keys::location || key == keys::origin || key == keys::destination)) {
    value = EntityId(value.as_text());
  }
}

Value stats_as_map(lua_State* lua, const World& world, const EntityId& entity) {
  Value::Map entries;
  for (const auto& [key, value] : world.stats(entity)) {
    if (!is_engines_key(key)) {
      entries.emplace_back(key, value);
    }
  }
  constexpr std::int64_t cost_of_a_stat = 32;  // In instructions.
  Sandbox::charge(lua, cost_of_a_stat * std::ssize(entries));
  return Value::map(std::move(entries));
}

}  // namespace elsewhen
