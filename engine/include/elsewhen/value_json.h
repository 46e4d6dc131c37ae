#pragma once

#include <string>
#include <string_view>

#include "elsewhen/value.h"

namespace elsewhen {

/// Compact JSON that from_json turns back into an equal value. A real always has a point or an
/// exponent. An entity is `{"$entity": name}`. A map is an object, unless a key is not text or
/// starts with `$`: then it is `{"$map": [[key, value], …]}`.
std::string to_json(const Value& value);

/// Throws an Error if the text is not JSON, or holds what a Value cannot.
Value from_json(std::string_view json);

}  // namespace elsewhen
