#pragma once

#include <map>
#include <string>
#include <string_view>

#include "format_hooks.h"

/// What a game says about SGF through `game.format("sgf", …)`.

namespace elsewhen {

inline constexpr std::string_view sgf_format = "sgf";
/// The notation of a move that SGF writes without a point.
inline constexpr std::string_view pass_notation = "pass";

/// Whether the game has the hooks that SGF needs.
bool has_sgf_format(const Rulebook& rules);

/// The player of `B` or `W`: the first seat, or the second.
EntityId player_of_colour(const World& world, std::string_view colour);

/// SGF's points and the names of their places, as the game has them in the referee's world.
class SgfBoard {
public:
  SgfBoard() = default;
  explicit SgfBoard(Referee& referee);

  /// Each is empty if there is none.
  std::string place(std::string_view point) const;
  std::string point(std::string_view place) const;

private:
  std::map<std::string, std::string, std::less<>> places_;
  std::map<std::string, std::string, std::less<>> points_;
};

}  // namespace elsewhen
