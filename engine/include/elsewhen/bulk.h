#pragma once

#include <cstddef>

#include "elsewhen/value.h"

namespace elsewhen {

/// How deep and how large a value is. A list can hold the same list many times over, so a small
/// one in memory could otherwise be too large to write out.
struct Extent {
  std::size_t depth = 1;
  std::size_t items = 1;

  void include(const Value& part);

  static bool is_inline(const Value& value) { return !value.cell_.is_shared(); }
  static Extent of(const Value& value);
};

/// A name or value of up to this many bytes takes no more than the stat that it is part of.
inline constexpr std::size_t slight_bytes = 256;

/// About the bytes that a value takes, reckoned alike on every machine and as if it shared nothing.
/// It is 0 for a slight one.
inline std::size_t bulk_of(const Value& value) {
  if (Extent::is_inline(value)) [[likely]] {
    return 0;
  }
  const std::size_t bytes = Extent::of(value).items * sizeof(Value);
  return bytes > slight_bytes ? bytes : 0;
}

inline std::size_t bulk_of(const Text& name) {
  return name.is_short() || name.view().size() <= slight_bytes ? 0 : name.view().size();
}

}  // namespace elsewhen
