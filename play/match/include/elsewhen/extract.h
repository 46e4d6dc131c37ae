#pragma once

#include <vector>

#include "elsewhen/history.h"

namespace elsewhen {

/// Copies lines of play into another history, with their notes and rules, and commits it. Each line
/// is a branch up to the given moment, or to the end of the move that it falls in. Their ancestors
/// come too, as far as the lines inherit from them.
void extract(const History& source, const std::vector<Moment>& lines, History& target);

}  // namespace elsewhen
