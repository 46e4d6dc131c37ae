#pragma once

#include <cstddef>
#include <cstdint>

#include "elsewhen/hash.h"

namespace elsewhen {

/// One draw. It is a pure function of a key, which says whose dice these are, and of how many draws
/// came before. So there is no generator to save or rewind.
class Draw {
public:
  Draw(Hash key, std::uint64_t count) : bits_(hash_number(count, key)) {}

  /// Every integer from `low` to `high` is equally likely. Throws an Error if there is none.
  std::int64_t between(std::int64_t low, std::int64_t high) const;
  /// An index below `size`, which must not be 0.
  std::size_t index(std::size_t size) const;
  /// From 0, and below 1.
  double fraction() const;

  /// One of any number of independent draws that this one decides, as a shuffle needs.
  Draw part(std::uint64_t number) const { return {bits_, number}; }

private:
  std::uint64_t bits_;
};

}  // namespace elsewhen
