#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "elsewhen/error.h"
#include "elsewhen/value.h"

namespace elsewhen::net {

using Json = nlohmann::json;

[[noreturn]] inline void refuse_message(std::string_view cause) {
  throw Error(ErrorKind::bad_input, cause);
}

/// A JSON object from the other side. Each call throws an Error that names a field which is missing
/// or of another type. A field that is null counts as missing.
class Fields {
public:
  /// The object must outlive it.
  explicit Fields(const Json& object) : object_(&object) {
    if (!object.is_object()) {
      refuse_message("a JSON object is needed");
    }
  }

  bool has(const char* name) const { return !any(name).is_null(); }

  const Json& any(const char* name) const {
    static const Json null;
    const auto found = object_->find(name);
    return found == object_->end() ? null : *found;
  }

  std::string text(const char* name) const {
    return typed(name, any(name).is_string(), "text").get<std::string>();
  }

  std::string text_if_any(const char* name) const { return has(name) ? text(name) : ""; }

  bool flag(const char* name) const {
    return has(name) && typed(name, any(name).is_boolean(), "true or false").get<bool>();
  }

  std::int64_t whole(const char* name) const {
    const Json& field = any(name);
    const bool fits = field.is_number_unsigned() &&
                      field.get<std::uint64_t>() < std::numeric_limits<std::int64_t>::max();
    return typed(name, fits, "a whole number from 0 on").get<std::int64_t>();
  }

  std::size_t count_if_any(const char* name) const {
    return has(name) ? static_cast<std::size_t>(whole(name)) : 0;
  }

  double real(const char* name) const {
    return typed(name, any(name).is_number(), "a number").get<double>();
  }

  const Json& list(const char* name) const { return typed(name, any(name).is_array(), "a list"); }

private:
  const Json& typed(const char* name, bool fits, std::string_view type) const {
    if (!fits) {
      refuse_message(fmt::format("the field '{}' must be {}", name, type));
    }
    return any(name);
  }

  const Json* object_;
};

}  // namespace elsewhen::net
