#pragma once

#include <map>
#include <vector>

#include "elsewhen/history.h"
#include "elsewhen/review_store.h"

namespace elsewhen {

/// Puts in the reviews of the moves that `target` has copies of. `copies` gives its branch for each
/// of theirs. A better line that is not among them is forgotten, but not its first move.
void copy_reviews(std::vector<MoveReview> reviews, const std::map<BranchId, BranchId>& copies,
                  History& target);

}  // namespace elsewhen
