#pragma once

#include <string>
#include <vector>

#include "elsewhen/outlook.h"

namespace elsewhen {

/// One page that needs nothing else, with the board, the tree and the action review of the lines
/// that lead to those moments. A viewer's has only what they saw, and no notes.
std::string export_html(const Outlook& outlook, const std::vector<Moment>& lines);

}  // namespace elsewhen
