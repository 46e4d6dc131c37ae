#pragma once

#include <cstdint>
#include <vector>

#include "elsewhen/review_store.h"

#include "sqlite/database.h"

namespace elsewhen::storage {

/// The id of the move that is reviewed. Throws `bad_request` if its branch recorded no such move.
std::int64_t reviewed_move(Database& database, const MoveReview& review);

std::vector<MoveReview> read_reviews(Database& database);
void write_review(Database& database, std::int64_t move, const MoveReview& review);

}  // namespace elsewhen::storage
