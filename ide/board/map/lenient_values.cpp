#include "lenient_values.h"

#include <algorithm>

#include "ide/text.h"

namespace elsewhen::ide {

double real_in(const Value& value, double usual) {
  constexpr double furthest = 1e9;
  return value.is_number() ? std::clamp(value.as_real(), -furthest, furthest) : usual;
}

QString text_in(const Value& value) {
  return value.is(ValueType::text) ? to_qt(value.view()) : QString();
}

std::span<const Value> items_in(const Value& value) {
  return value.is(ValueType::list) ? value.as_list() : std::span<const Value>();
}

QPolygonF points_in(const Value& value) {
  QPolygonF points;
  for (const Value& point : items_in(value)) {
    if (const auto parts = items_in(point); parts.size() == 2) {
      points << QPointF(real_in(parts[0]), real_in(parts[1]));
    }
  }
  return points;
}

}  // namespace elsewhen::ide
