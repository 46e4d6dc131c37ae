#include "elsewhen/study.h"

#include <algorithm>
#include <array>

namespace elsewhen {

std::string_view ending_name(Ending ending) {
  constexpr auto names =
      std::to_array<std::string_view>({"win", "draw", "loss", "ended", "cut_off", "failed"});
  return names.at(static_cast<std::size_t>(ending));
}

std::optional<std::int64_t> MatchResult::winning_seat() const {
  if (ending == Ending::draw || ending == Ending::ended) {
    return std::nullopt;
  }
  const auto first = std::ranges::find_if(seats, &Seat::won);
  return first == seats.end() ? 0 : first - seats.begin() + 1;
}

}  // namespace elsewhen
