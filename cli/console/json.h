#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "elsewhen/value.h"

namespace elsewhen::cli {

/// A piece of JSON, already written. It is valid UTF-8 without control characters, whatever the
/// text that it was made from.
class Json {
public:
  using Fields = std::vector<std::pair<std::string, Json>>;

  /// Null.
  Json() = default;
  Json(std::same_as<bool> auto truth) : text_(truth ? "true" : "false") {}
  template <std::integral Number>
  requires(!std::same_as<Number, bool>) Json(Number number) : text_(std::to_string(number)) {}
  Json(std::string_view text);
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(const std::string& text) : Json(std::string_view(text)) {}

  /// As in the SQL views: see to_json().
  static Json value(const Value& value);
  static Json real(double number);
  /// Null for empty text.
  static Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }
  /// Null for none.
  template <typename Item>
  static Json or_null(const std::optional<Item>& item) {
    return item ? Json(*item) : Json();
  }
  /// Keeps the order of the fields.
  static Json object(const Fields& fields);

  /// An array of what `shape` makes of each item.
  template <typename Items, typename Shape>
  static Json array(const Items& items, const Shape& shape) {
    std::string text = "[";
    for (const auto& item : items) {
      text += text.size() > 1 ? "," : "";
      text += Json(shape(item)).text_;
    }
    return written(text + "]");
  }

  template <typename Items>
  static Json array(const Items& items) {
    return array(items, [](const auto& item) { return Json(item); });
  }

  /// The fields as they stand between an object's braces.
  static std::string members(const Fields& fields);

  const std::string& text() const { return text_; }

private:
  static Json written(std::string text);

  std::string text_ = "null";
};

/// The fields of one, then those of the other.
Json::Fields operator+(Json::Fields first, const Json::Fields& second);

}  // namespace elsewhen::cli
