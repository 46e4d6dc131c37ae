#pragma once

#include <vector>

#include "command.h"

namespace elsewhen::cli {

/// What `elsewhen --help` shows.
std::vector<Line> overview_page(const std::vector<Command>& commands);
/// What `elsewhen COMMAND --help` shows.
std::vector<Line> help_page(const Command& command);

}  // namespace elsewhen::cli
