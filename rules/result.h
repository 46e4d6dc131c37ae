#pragma once

#include <vector>

#include "elsewhen/journal.h"
#include "elsewhen/standings.h"

namespace elsewhen {

/// Gives every player a rank and a score, and marks the match as over. See Scene::finish().
void record_result(Journal& journal, const std::vector<Standing>& given);

}  // namespace elsewhen
