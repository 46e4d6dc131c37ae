#include "elsewhen/dice.h"

#include <fmt/core.h>

#include "elsewhen/error.h"

namespace elsewhen {

std::int64_t Draw::between(std::int64_t low, std::int64_t high) const {
  if (low > high) {
    throw Error(ErrorKind::bad_request, fmt::format("there is no number from {} to {}", low, high));
  }
  // Unsigned arithmetic wraps, so a count of 0 stands for all 2^64 integers.
  const std::uint64_t count =
      static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
  std::uint64_t bits = bits_;
  if (count != 0) {
    // The lowest 2^64 mod count patterns would favour small results, so they are drawn again.
    const std::uint64_t unfair = bits < count ? (0 - count) % count : 0;
    for (std::uint64_t attempt = 0; bits < unfair; ++attempt) {
      bits = hash_number(attempt, bits_);
    }
    bits %= count;
  }
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + bits);
}

std::size_t Draw::index(std::size_t size) const {
  return static_cast<std::size_t>(between(0, static_cast<std::int64_t>(size) - 1));
}

double Draw::fraction() const {
  return static_cast<double>(bits_ >> 11U) * 0x1.0p-53;
}

}  // namespace elsewhen
