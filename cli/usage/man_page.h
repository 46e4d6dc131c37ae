#pragma once

#include <string>
#include <vector>

#include "command.h"

namespace elsewhen::cli {

/// elsewhen(1), in roff.
std::string man_page(const std::vector<Command>& commands, std::string_view version);

}  // namespace elsewhen::cli
