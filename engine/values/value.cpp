#include "elsewhen/value.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <memory>
#include <ostream>

#include <fmt/core.h>

#include "elsewhen/bulk.h"
#include "elsewhen/error.h"
#include "elsewhen/utf8.h"
#include "elsewhen/value_json.h"

namespace elsewhen {
namespace {

struct SharedParts : detail::Shared {
  Extent extent;
};

struct SharedList final : SharedParts {
  Value::List items;
};

struct SharedMap final : SharedParts {
  Value::Map entries;
};

/// Keeps equal keys in their order. The library's stable sort allocates, even for a few.
void sort_by_key(Value::Map& entries) {
  constexpr std::size_t few = 8;
  const auto key = &Value::Map::value_type::first;
  if (entries.size() > few) {
    std::ranges::stable_sort(entries, {}, key);
    return;
  }
  for (auto next = entries.begin(); next != entries.end(); ++next) {
    std::rotate(std::ranges::upper_bound(entries.begin(), next, next->first, {}, key), next,
                next + 1);
  }
}

}  // namespace

Extent Extent::of(const Value& value) {
  if (value.is(ValueType::list) || value.is(ValueType::map)) {
    return static_cast<const SharedParts*>(value.cell_.shared())->extent;
  }
  return {.depth = 0, .items = 1 + (is_inline(value) ? 0 : value.view().size() / sizeof(Value))};
}

void Extent::include(const Value& part) {
  const Extent inner = of(part);
  depth = std::max(depth, inner.depth + 1);
  items += inner.items;
  if (depth > Value::max_depth) {
    throw Error(ErrorKind::bad_request,
                fmt::format("lists and maps may nest at most {} deep", Value::max_depth));
  }
  if (items > Value::max_items) {
    throw Error(ErrorKind::bad_request,
                fmt::format("a list or map may hold at most {} values", Value::max_items));
  }
}

std::string_view type_name(ValueType type) {
  constexpr std::array<std::string_view, 8> names{"nil",  "boolean", "integer", "real",
                                                  "text", "entity",  "list",    "map"};
  return names.at(static_cast<std::size_t>(type));
}

Value::Value(double number) : Value(ValueType::real, std::bit_cast<std::uint64_t>(number)) {
  if (!std::isfinite(number)) {
    throw Error(ErrorKind::bad_request,
                fmt::format("a number must be finite, and this is {}",
                            std::isnan(number) ? "NaN" : "an infinity"),
                {.advice = "Look for a division by zero."});
  }
}

void Value::require_utf8() const {
  if (!is_utf8(cell_.text())) {
    throw Error(ErrorKind::bad_request, "text must be UTF-8",
                {.advice = "Cut text between characters, not between their bytes."});
  }
}

Value Value::list(List items) {
  auto shared = std::make_unique<SharedList>();
  for (const Value& item : items) {
    shared->extent.include(item);
  }
  shared->items = std::move(items);
  Value value;
  value.cell_ = detail::Cell(static_cast<unsigned>(ValueType::list), shared.release());
  return value;
}

Value Value::list_or_nil(List items) {
  return items.empty() ? Value() : list(std::move(items));
}

Value Value::map(Map entries) {
  sort_by_key(entries);
  auto shared = std::make_unique<SharedMap>();
  shared->entries.reserve(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    auto& [key, item] = entries[i];
    if (key.is_nil()) {
      throw Error(ErrorKind::bad_request, "a map's key cannot be nil");
    }
    const bool overridden = i + 1 < entries.size() && entries[i + 1].first == key;
    if (!overridden && !item.is_nil()) {
      shared->extent.include(key);
      shared->extent.include(item);
      shared->entries.emplace_back(std::move(key), std::move(item));
    }
  }
  Value value;
  value.cell_ = detail::Cell(static_cast<unsigned>(ValueType::map), shared.release());
  return value;
}

double Value::as_real() const {
  if (is(ValueType::integer)) {
    return static_cast<double>(as_integer());
  }
  return std::bit_cast<double>(checked(ValueType::real).word());
}

const Value::List& Value::as_list() const {
  return static_cast<const SharedList*>(checked(ValueType::list).shared())->items;
}

const Value::Map& Value::as_map() const {
  return static_cast<const SharedMap*>(checked(ValueType::map).shared())->entries;
}

std::string_view Value::view() const {
  return is(ValueType::entity) ? cell_.text() : checked(ValueType::text).text();
}

const Value& Value::at(const Value& key) const {
  if (!is(ValueType::map)) {
    return nil;
  }
  const Map& entries = as_map();
  // Equality is two words and order is a walk through the text, so a scan wins on a small map.
  constexpr std::size_t small = 16;
  const auto found = entries.size() <= small
                         ? std::ranges::find(entries, key, &Map::value_type::first)
                         : std::ranges::lower_bound(entries, key, {}, &Map::value_type::first);
  return found != entries.end() && found->first == key ? found->second : nil;
}

void Value::refuse_as(ValueType wanted) const {
  throw Error(ErrorKind::bad_request, fmt::format("expected a value of type {}, but got {}",
                                                  type_name(wanted), to_string(*this)));
}

std::strong_ordering operator<=>(const Value& left, const Value& right) {
  if (left.type() != right.type()) {
    return left.type() <=> right.type();
  }
  switch (left.type()) {
    case ValueType::nil:
    case ValueType::boolean:
      return static_cast<int>(left.is_true()) <=> static_cast<int>(right.is_true());
    case ValueType::integer:
      return left.as_integer() <=> right.as_integer();
    case ValueType::real:
      // A negative zero is a value of its own, just below zero.
      if (left.as_real() == right.as_real()) {
        return std::bit_cast<std::int64_t>(left.as_real()) <=>
               std::bit_cast<std::int64_t>(right.as_real());
      }
      return left.as_real() < right.as_real() ? std::strong_ordering::less
                                              : std::strong_ordering::greater;
    case ValueType::text:
    case ValueType::entity:
      return natural_order(left.view(), right.view());
    case ValueType::list:
      return left.as_list() <=> right.as_list();
    case ValueType::map:
      break;
  }
  return left.as_map() <=> right.as_map();
}

std::string to_string(const Value& value) {
  std::string parts;
  const auto add = [&parts](const std::string& part) {
    parts += parts.empty() ? part : ", " + part;
  };
  switch (value.type()) {
    case ValueType::nil:
      return "nil";
    case ValueType::entity:
      return std::string(value.view());
    case ValueType::list:
      for (const Value& item : value.as_list()) {
        add(to_string(item));
      }
      return "[" + parts + "]";
    case ValueType::map:
      for (const auto& [key, item] : value.as_map()) {
        add(to_label(key) + ": " + to_string(item));
      }
      return "{" + parts + "}";
    default:
      return to_json(value);
  }
}

std::string to_label(const Value& value) {
  return value.is(ValueType::text) ? std::string(value.view()) : to_string(value);
}

std::ostream& operator<<(std::ostream& out, const Value& value) {
  return out << to_string(value);
}

}  // namespace elsewhen
