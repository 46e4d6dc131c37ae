#include "ratings.h"

#include <cmath>
#include <map>
#include <string>

#include "elsewhen/library.h"

namespace elsewhen {
namespace {

struct Career {
  double rating = first_rating;
  int matches = 0;

  /// A newcomer's rating moves faster, as less is known of them.
  double stake() const {
    constexpr int newcomers_matches = 10;
    return matches < newcomers_matches ? 64 : 32;
  }
};

double strength_of_side(const PlayedMatch& match, const PlayedSeat& seat) {
  double sum = 0;
  double count = 0;
  for (const PlayedSeat& other : match.seats) {
    if (are_one_side(seat, other)) {
      sum += other.rating_before.value();
      ++count;
    }
  }
  return sum / count;
}

double score_against(const PlayedSeat& seat, const PlayedSeat& rival) {
  if (seat.rank == rival.rank) {
    return 0.5;
  }
  return seat.rank < rival.rank ? 1 : 0;
}

double expected_score(double lead) {
  constexpr double lead_for_ten_to_one = 400;
  return 1 / (1 + std::pow(10, -lead / lead_for_ten_to_one));
}

/// By how much the seat did better than was expected, against the mean rival: from -1 to 1.
double surprise(const PlayedMatch& match, const PlayedSeat& seat) {
  double sum = 0;
  double rivals = 0;
  for (const PlayedSeat& rival : match.seats) {
    if (!are_one_side(seat, rival)) {
      const double lead = strength_of_side(match, seat) - strength_of_side(match, rival);
      sum += score_against(seat, rival) - expected_score(lead);
      ++rivals;
    }
  }
  return rivals > 0 ? sum / rivals : 0;
}

}  // namespace

bool are_one_side(const PlayedSeat& one, const PlayedSeat& other) {
  return one.player == other.player || (!one.team.empty() && one.team == other.team);
}

void rate(std::span<PlayedMatch> matches) {
  std::map<std::string, Career> careers;
  for (PlayedMatch& match : matches) {
    if (!match.is_rated) {
      continue;
    }
    for (PlayedSeat& seat : match.seats) {
      seat.rating_before = seat.fixed_rating.value_or(careers[seat.name].rating);
    }
    for (PlayedSeat& seat : match.seats) {
      seat.rating_after = seat.rating_before;
      if (!seat.fixed_rating && !seat.name.empty()) {
        Career& career = careers[seat.name];
        career.rating += career.stake() * surprise(match, seat);
        ++career.matches;
        seat.rating_after = career.rating;
      }
    }
  }
}

}  // namespace elsewhen
