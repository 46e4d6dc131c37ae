#pragma once

#include <string>
#include <vector>

#include "elsewhen/match.h"

namespace elsewhen {

/// The lines as SGF: a game for each root, with edits as set-up nodes.
std::string export_sgf(Match& match, const std::vector<Moment>& lines);

}  // namespace elsewhen
