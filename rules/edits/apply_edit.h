#pragma once

#include <string>
#include <vector>

#include "elsewhen/assignment.h"
#include "elsewhen/journal.h"

namespace elsewhen {

/// Makes the assignments in the journal's current effect. If it throws, the caller rolls back.
void apply_edit(Journal& journal, const std::vector<Assignment>& edit);

/// `w7.energy = 3, w7.location = 2,2`, cut short if there are many.
std::string describe_edit(const std::vector<Assignment>& edit);

}  // namespace elsewhen
