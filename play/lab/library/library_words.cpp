#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "elsewhen/error.h"
#include "elsewhen/library.h"
#include "elsewhen/result_name.h"

/// What a library holds, in words for people.

namespace elsewhen {
namespace {

const std::string& title_of(const PlayedSeat& seat) {
  return seat.name.empty() ? seat.player : seat.name;
}

}  // namespace

std::string players_words(const PlayedMatch& match) {
  std::vector<std::string> names(match.seats.size());
  std::ranges::transform(match.seats, names.begin(), title_of);
  return fmt::format("{}", fmt::join(names, ", "));
}

std::string result_words(const PlayedMatch& match) {
  std::vector<std::string> winners;
  for (const PlayedSeat& seat : match.seats) {
    if (seat.outcome == PlayedSeat::Outcome::draw) {
      return std::string(drawn_result);
    }
    if (seat.outcome == PlayedSeat::Outcome::win) {
      winners.push_back(title_of(seat));
    }
  }
  if (winners.empty()) {
    return std::string(lost_result);
  }
  return listing(winners) + (winners.size() == 1 ? " wins" : " win");
}

std::vector<std::string> news_of(const LibraryEntry& entry) {
  std::vector<std::string> changes;
  for (const PlayedSeat& seat : entry.match.seats) {
    if (seat.rating_before && seat.rating_after && !seat.fixed_rating && !seat.name.empty()) {
      const long after = std::lround(*seat.rating_after);
      changes.push_back(
          fmt::format("{} {} ({:+})", seat.name, after, after - std::lround(*seat.rating_before)));
    }
  }
  std::vector<std::string> lines{fmt::format("It is match {} in the library.", entry.match.number)};
  if (!changes.empty()) {
    lines.front() += fmt::format(" Ratings: {}.", fmt::join(changes, ", "));
  } else if (!entry.match.is_rated && !entry.why_unrated.empty()) {
    lines.front() += fmt::format(" It is not rated, as {}.", entry.why_unrated);
  }
  for (const auto& [name, goal] : entry.earned) {
    lines.push_back(fmt::format("{} has earned {}: {}", name, goal.name, goal.description));
  }
  return lines;
}

}  // namespace elsewhen
