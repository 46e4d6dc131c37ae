#include "review_copies.h"

namespace elsewhen {

void copy_reviews(std::vector<MoveReview> reviews, const std::map<BranchId, BranchId>& copies,
                  History& target) {
  const auto copy_of = [&copies](BranchId branch) {
    return copies.contains(branch) ? std::optional(copies.at(branch)) : std::nullopt;
  };
  for (MoveReview& review : reviews) {
    const std::optional<BranchId> copy = copy_of(review.moment.branch);
    if (!copy || review.moment.time() > target.branch(*copy).tip ||
        review.number > target.moves(*copy, review.moment.turn).size()) {
      continue;
    }
    review.moment.branch = *copy;
    if (review.judgement && review.judgement->better_line) {
      review.judgement->better_line = copy_of(*review.judgement->better_line);
    }
    put_review(target, review);
  }
}

}  // namespace elsewhen
