#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ide/document.h"

/// Where the keys lead. Each stays on the moment's branch unless it says otherwise, and gives none
/// if there is nowhere to go.

namespace elsewhen::ide {

class Cursor;

enum class Way : std::int8_t { back = -1, on = 1 };

/// The end of the next or the previous move.
std::optional<Moment> next_move(const Document& document, const Moment& from, Way way);
std::optional<Moment> next_turn(const Document& document, const Moment& from, Way way);

/// A time at which lines part, with the branches that go on from it in the order they were made.
struct Parting {
  Time time;
  std::vector<BranchId> branches;
  BranchId taken;  ///< The one of them that the line in question goes by.
};

// These three are blind to hidden branches, and to those that the cursor's reviews conceal.

/// Along the line that a branch sees, earliest first.
std::vector<Parting> partings(const Cursor& cursor, BranchId branch);

std::optional<Moment> next_fork(const Cursor& cursor, Way way);

/// The same turn on the neighbouring branch of the nearest parting, or else of the next root.
std::optional<Moment> next_sibling(const Cursor& cursor, Way way);

/// The same turn on the line that was really played, which is the root's own.
Moment on_played_line(const Document& document, const Moment& from);

}  // namespace elsewhen::ide
