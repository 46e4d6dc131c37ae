#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "elsewhen/value.h"

namespace elsewhen {

/// A 64-bit hash that is the same on every platform and in every release: match files hold it.
/// It is XXH3, with the hash so far as the seed of each next part.
using Hash = std::uint64_t;

Hash hash_text(std::string_view text, Hash so_far = 0);
Hash hash_number(std::uint64_t number, Hash so_far = 0);
Hash hash_value(const Value& value, Hash so_far = 0);

/// Sixteen lower-case hexadecimal digits.
std::string to_hex(Hash hash);

}  // namespace elsewhen
