#pragma once

#include <cstddef>
#include <string_view>

#include "importing.h"

namespace elsewhen {

/// Imports the games of SGF that were asked for, and returns how many it met.
std::size_t import_sgf(Importing& importing, std::string_view bytes);

}  // namespace elsewhen
