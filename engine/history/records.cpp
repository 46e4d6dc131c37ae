#include "elsewhen/records.h"

#include <algorithm>
#include <array>

namespace elsewhen {

std::string_view kind_name(MoveKind kind) {
  constexpr std::array<std::string_view, 4> names{"setup", "world", "decision", "edit"};
  return names.at(static_cast<std::size_t>(kind));
}

std::size_t TurnRecord::move_of(std::size_t effect) const {
  const auto holder = std::ranges::lower_bound(moves, effect, {}, &Move::last_effect);
  return static_cast<std::size_t>(holder - moves.begin()) + 1;
}

}  // namespace elsewhen
