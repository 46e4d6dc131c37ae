#include "json.h"

#include <cmath>
#include <cstdint>

#include <fmt/core.h>

#include "elsewhen/value_json.h"

#include "characters.h"

namespace elsewhen::cli {
namespace {

/// Escapes control characters, and puts a backslash before each of the `special` ones.
std::string escaped(std::string_view text, std::string_view special) {
  std::string safe;
  while (!text.empty()) {
    const auto [bytes, code] = take_character(text);
    if (!code) {
      safe += "\\ufffd";
    } else if (*code == '\n') {
      safe += "\\n";
    } else if (is_control(*code)) {
      safe += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(*code));
    } else {
      safe += special.find(bytes) == std::string_view::npos ? "" : "\\";
      safe += bytes;
    }
  }
  return safe;
}

}  // namespace

Json::Json(std::string_view text) : text_('"' + escaped(text, R"("\)") + '"') {}

Json Json::written(std::string text) {
  Json json;
  json.text_ = std::move(text);
  return json;
}

Json Json::value(const Value& value) {
  // JSON itself lets some control characters stand as they are.
  return written(escaped(to_json(value), ""));
}

Json Json::real(double number) {
  if (std::isinf(number)) {
    return written(number > 0 ? "9e999" : "-9e999");  // As SQLite writes infinity.
  }
  return value(number);
}

std::string Json::members(const Fields& fields) {
  std::string text;
  for (const auto& [name, field] : fields) {
    text += fmt::format("{}{}:{}", text.empty() ? "" : ",", Json(name).text_, field.text_);
  }
  return text;
}

Json Json::object(const Fields& fields) {
  return written('{' + members(fields) + '}');
}

Json::Fields operator+(Json::Fields first, const Json::Fields& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace elsewhen::cli
