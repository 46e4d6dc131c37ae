#pragma once

#include <string>
#include <vector>

#include "command.h"

namespace elsewhen::cli {

/// Reads the words after a command's name. Throws an Error for any that the command does not take,
/// and for a missing operand unless help was asked for.
Arguments parse(const Command& command, const std::vector<std::string>& words);

}  // namespace elsewhen::cli
