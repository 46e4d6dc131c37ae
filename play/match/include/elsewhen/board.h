#pragma once

#include <optional>
#include <string>
#include <vector>

#include "elsewhen/match.h"

namespace elsewhen {

/// A grid of places as text, the way the game's `look` wants it.
struct TextBoard {
  std::vector<std::string> column_labels;  ///< From the left.
  std::vector<std::string> row_labels;     ///< From the top.
  /// By row and then column. `.` is an empty place, and a cell with no place is empty.
  std::vector<std::vector<std::string>> cells;
  /// The error of a `symbol` that ran past a budget, after which it was asked no more.
  std::string warning;
};

/// None unless the places that have whole numbers as `x` and `y` make up a grid. A cell shows the
/// symbols of up to four things, or else how many there are. If the rules cannot be loaded, a
/// symbol is the first letter of the thing's type. Throws an Error if the host stops the game's
/// `symbol`, or the file fails.
std::optional<TextBoard> text_board(Match& match, const Moment& at);
/// Of another world by the rules of that moment, such as a viewer's. It must not be the match's
/// own.
std::optional<TextBoard> text_board(Match& match, const Moment& at, const World& world);

}  // namespace elsewhen
