#include "elsewhen/random_bytes.h"

#include <array>
#include <bit>

#include <openssl/rand.h>

#include "elsewhen/error.h"
#include "elsewhen/hash.h"

namespace elsewhen::net {
namespace {

std::uint64_t random_word() {
  std::array<unsigned char, sizeof(std::uint64_t)> bytes{};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1) {
    throw Error(ErrorKind::storage, "the system has no randomness to give");
  }
  return std::bit_cast<std::uint64_t>(bytes);
}

}  // namespace

std::string random_token() {
  return to_hex(random_word()) + to_hex(random_word());
}

std::int64_t random_seed() {
  return static_cast<std::int64_t>(random_word() >> 1U);
}

}  // namespace elsewhen::net
