#include "elsewhen/hash.h"

#include <bit>

#include <fmt/core.h>
#include <xxhash.h>

namespace elsewhen {

Hash hash_text(std::string_view text, Hash so_far) {
  return XXH3_64bits_withSeed(text.data(), text.size(), so_far);
}

Hash hash_number(std::uint64_t number, Hash so_far) {
  static_assert(std::endian::native == std::endian::little, "numbers are hashed low byte first");
  return XXH3_64bits_withSeed(&number, sizeof number, so_far);
}

Hash hash_value(const Value& value, Hash so_far) {
  Hash hash = hash_number(static_cast<std::uint64_t>(value.type()), so_far);
  switch (value.type()) {
    case ValueType::nil:
    case ValueType::boolean:
      return hash_number(value.is_true() ? 1 : 0, hash);
    case ValueType::integer:
      return hash_number(static_cast<std::uint64_t>(value.as_integer()), hash);
    case ValueType::real:
      return hash_number(std::bit_cast<std::uint64_t>(value.as_real()), hash);
    case ValueType::text:
    case ValueType::entity:
      return hash_text(value.view(), hash);
    case ValueType::list:
      for (const Value& item : value.as_list()) {
        hash = hash_value(item, hash);
      }
      return hash_number(value.as_list().size(), hash);
    case ValueType::map:
      break;
  }
  for (const auto& [key, item] : value.as_map()) {
    hash = hash_value(item, hash_value(key, hash));
  }
  return hash_number(value.as_map().size(), hash);
}

std::string to_hex(Hash hash) {
  return fmt::format("{:016x}", hash);
}

}  // namespace elsewhen
