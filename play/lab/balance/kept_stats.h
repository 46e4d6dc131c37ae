#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/sql_query.h"
#include "elsewhen/world.h"

/// The stats that a study keeps for each turn.

namespace elsewhen::lab {

/// The stats that a designer's words stand for in a world, each as `ENTITY.KEY`, `TYPE.KEY` or
/// `TYPE`.
std::vector<std::string> stats_meant_by(const std::string& word, const World& world);
/// Those to follow in a simulation if nobody chooses.
std::vector<std::string> stats_of_note(const World& world);

/// Of an entity it is the value, of a type's key the mean, and of a bare type how many there are.
/// Null if there is none.
SqlCell value_of_stat(const World& world, std::string_view stat);

}  // namespace elsewhen::lab
