#pragma once

#include <cstddef>
#include <string_view>

#include "importing.h"

namespace elsewhen {

/// Imports the games of PGN that were asked for, and returns how many it met.
std::size_t import_pgn(Importing& importing, std::string_view bytes);

}  // namespace elsewhen
