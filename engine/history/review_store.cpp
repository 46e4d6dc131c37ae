#include "elsewhen/review_store.h"

#include <algorithm>
#include <array>
#include <map>

#include "elsewhen/error.h"

namespace elsewhen {

std::string_view grade_name(Grade grade) {
  constexpr auto names =
      std::to_array<std::string_view>({"best", "good", "inaccuracy", "mistake", "blunder"});
  return names.at(static_cast<std::size_t>(grade));
}

std::string_view grade_sign(Grade grade) {
  constexpr auto signs = std::to_array<std::string_view>({"", "", "?!", "?", "??"});
  return signs.at(static_cast<std::size_t>(grade));
}

std::vector<MoveReview> all_reviews(const History& history) {
  const auto* store = dynamic_cast<const ReviewStore*>(&history);
  return store != nullptr ? store->reviews() : std::vector<MoveReview>();
}

void put_review(History& history, const MoveReview& review) {
  auto* store = dynamic_cast<ReviewStore*>(&history);
  if (store == nullptr) {
    throw Error(ErrorKind::bad_request, "this kind of history cannot keep a review");
  }
  store->put_review(review);
}

std::vector<MoveReview> reviews_up_to(const Moment& moment, const std::vector<MoveReview>& all,
                                      const std::vector<Branch>& branches) {
  const auto fork_of = [&branches](BranchId branch) {
    return branches.at(static_cast<std::size_t>(branch.number) - 1).fork;
  };
  Time limit = moment.time();
  std::map<BranchId, Time> limits{{moment.branch, limit}};
  for (auto fork = fork_of(moment.branch); fork; fork = fork_of(fork->parent)) {
    limit = std::min(limit, fork->time());
    limits[fork->parent] = limit;
  }
  std::vector<MoveReview> seen;
  std::ranges::copy_if(all, std::back_inserter(seen), [&limits](const MoveReview& review) {
    const auto found = limits.find(review.moment.branch);
    return found != limits.end() && review.moment.time() <= found->second;
  });
  return seen;
}

void veil_reviews(std::vector<MoveReview>& reviews, const EntityId& viewer) {
  for (MoveReview& review : reviews) {
    std::erase_if(review.chances,
                  [&viewer](const WinningChance& each) { return each.player != viewer; });
    if (review.player != viewer) {
      review.notation.clear();
      review.judgement.reset();
    }
  }
}

}  // namespace elsewhen
