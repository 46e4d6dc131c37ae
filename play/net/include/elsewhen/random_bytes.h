#pragma once

#include <cstdint>
#include <string>

/// What nobody can guess, from the system's source of randomness.

namespace elsewhen::net {

/// 128 bits, in hexadecimal.
std::string random_token();

/// Whoever knows a match's seed and its rules knows all its dice, so a hosted match needs this one.
std::int64_t random_seed();

}  // namespace elsewhen::net
