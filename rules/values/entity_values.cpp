#include "entity_values.h"

#include <algorithm>
#include <utility>

namespace elsewhen {

bool mentions(const Value& value, const std::function<bool(const EntityId&)>& is_meant) {
  const auto within = [&is_meant](const Value& part) { return mentions(part, is_meant); };
  switch (value.type()) {
    case ValueType::entity:
      return is_meant(value.as_entity());
    case ValueType::list:
      return std::ranges::any_of(value.as_list(), within);
    case ValueType::map:
      return std::ranges::any_of(value.as_map(), [&within](const auto& entry) {
        return within(entry.first) || within(entry.second);
      });
    default:
      return false;
  }
}

Value with_entities_replaced(const Value& value,
                             const std::function<EntityId(const EntityId&)>& replace) {
  if (value.is(ValueType::list)) {
    Value::List items = value.as_list();
    for (Value& item : items) {
      item = with_entities_replaced(item, replace);
    }
    return Value::list(std::move(items));
  }
  if (value.is(ValueType::map)) {
    Value::Map entries = value.as_map();
    for (auto& [key, item] : entries) {
      key = with_entities_replaced(key, replace);
      item = with_entities_replaced(item, replace);
    }
    return Value::map(std::move(entries));
  }
  return value.is(ValueType::entity) ? Value(replace(value.as_entity())) : value;
}

}  // namespace elsewhen
