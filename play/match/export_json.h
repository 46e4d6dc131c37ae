#pragma once

#include <string>
#include <vector>

#include "elsewhen/match.h"

namespace elsewhen {

/// The world at a moment, and the branches of the lines with their moves and notes. It loads no
/// rules.
std::string export_json(Match& match, const Moment& shown, const std::vector<Moment>& lines);

}  // namespace elsewhen
