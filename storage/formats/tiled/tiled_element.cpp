#include "tiled_element.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/parse_number.h"

namespace elsewhen::tiled {
namespace {

template <typename Number>
std::optional<Number> padded_number(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
  return parse_number<Number>(text.substr(0, text.find_last_not_of(' ') + 1));
}

[[noreturn]] void refuse_attribute(const Element& element, std::string_view attribute,
                                   const std::string& wanted) {
  element.refuse(fmt::format("the {} of this {} must be {}, and is '{:.40}'", attribute,
                             element.name, wanted, element.text(attribute)));
}

Value property_value(const Element& property) {
  const std::string type = property.text("type");
  if (!property.has("value")) {
    Value::List items;
    for (const Element& item : property.children) {
      if (item.name == "item") {
        items.push_back(property_value(item));
      }
    }
    if (type == "list") {
      return Value::list(std::move(items));
    }
    return type == "class" ? as_map(property.properties()) : Value(property.content);
  }
  if (type == "int" || type == "object") {
    using Limits = std::numeric_limits<std::int64_t>;
    return property.integer("value", Limits::min(), Limits::max());
  }
  if (type == "float") {
    return property.number("value");
  }
  return type == "bool" ? Value(property.truth("value")) : property.at("value");
}

}  // namespace

const Element* Element::child(std::string_view wanted) const {
  const auto found = std::ranges::find(children, wanted, &Element::name);
  return found == children.end() ? nullptr : &*found;
}

const Value& Element::at(std::string_view attribute) const {
  const auto found =
      std::ranges::find(attributes, attribute, &std::pair<std::string, Value>::first);
  return found == attributes.end() ? nil : found->second;
}

std::string Element::text(std::string_view attribute) const {
  return has(attribute) ? to_label(at(attribute)) : "";
}

double Element::number(std::string_view attribute, double usual) const {
  const std::string digits = text(attribute);
  const std::optional<double> found = digits.empty() ? usual : padded_number<double>(digits);
  if (!found || !std::isfinite(*found)) {
    refuse_attribute(*this, attribute, "a number");
  }
  return *found;
}

std::int64_t Element::integer(std::string_view attribute, std::int64_t least, std::int64_t most,
                              std::int64_t usual) const {
  std::string digits = text(attribute);
  if (digits.empty()) {
    return usual;
  }
  if (digits.ends_with(".0")) {
    digits.resize(digits.size() - 2);
  }
  const std::optional<std::int64_t> found = padded_number<std::int64_t>(digits);
  if (!found) {
    refuse_attribute(*this, attribute, "a whole number");
  }
  if (*found < least || *found > most) {
    refuse_attribute(*this, attribute, fmt::format("from {} to {}", least, most));
  }
  return *found;
}

bool Element::truth(std::string_view attribute, bool usual) const {
  const std::string word = text(attribute);
  if (word.empty()) {
    return usual;
  }
  if (word != "true" && word != "1" && word != "false" && word != "0") {
    refuse_attribute(*this, attribute, "true or false");
  }
  return word == "true" || word == "1";
}

void Element::copy_texts(Value::Map& entries, std::initializer_list<std::string_view> names) const {
  for (const std::string_view attribute : names) {
    if (const std::string found = text(attribute); !found.empty()) {
      entries.emplace_back(attribute, found);
    }
  }
}

void Element::copy_numbers(Value::Map& entries,
                           std::initializer_list<std::string_view> names) const {
  constexpr double furthest = 1e9;
  for (const std::string_view attribute : names) {
    if (const double found = number(attribute); found != 0) {
      const bool is_whole = std::abs(found) < furthest && found == std::floor(found);
      entries.emplace_back(attribute,
                           is_whole ? Value(static_cast<std::int64_t>(found)) : Value(found));
    }
  }
}

std::vector<Stat> Element::properties() const {
  std::vector<Stat> stats;
  if (const Element* list = child("properties")) {
    for (const Element& property : list->children) {
      if (const std::string key = property.text("name"); !key.empty()) {
        stats.push_back({key, property_value(property)});
      }
    }
  }
  return stats;
}

Value Element::class_name() const {
  const std::string found = text(has("class") ? "class" : "type");
  return found.empty() ? nil : Value(found);
}

std::string Element::where() const {
  return fmt::format("{}:{}", file->string(), line);
}

void Element::refuse(const std::string& cause) const {
  throw Error(ErrorKind::bad_input, cause, {.where = where()});
}

Value as_map(const std::vector<Stat>& stats) {
  Value::Map entries;
  for (const auto& [key, value] : stats) {
    entries.emplace_back(key, value);
  }
  return entries.empty() ? nil : Value::map(std::move(entries));
}

}  // namespace elsewhen::tiled
