#pragma once

#include <cstddef>

#include "elsewhen/look.h"

namespace elsewhen::ide {

/// A hash of all that is drawn of it, mixed into `seed`.
std::size_t signature_of(const Appearance& look, std::size_t seed);

}  // namespace elsewhen::ide
