#pragma once

#include <vector>

#include "command.h"

namespace elsewhen::cli {

std::vector<Line> overview_page(const std::vector<Command>& commands);
std::vector<Line> help_page(const Command& command);

}  // namespace elsewhen::cli
