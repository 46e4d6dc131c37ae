#pragma once

#include <string>
#include <vector>

#include "command.h"

namespace elsewhen::cli {

/// The script that has `bash`, `zsh` or `fish` complete commands, options, examples and files.
/// Throws an Error for any other shell.
std::string completion_script(const std::vector<Command>& commands, const std::string& shell);

}  // namespace elsewhen::cli
