#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/match.h"
#include "elsewhen/salvage.h"

namespace elsewhen {

/// What recover() is asked for.
struct Recover {
  /// Whether to go on past damaged effects and changes, by making their move again. It is taken if
  /// it comes to its stored hash. In a file with gaps, that is done unasked.
  bool rebuild = false;
  /// Stand-ins for stored rules that are damaged. Only the very same version is of use.
  std::vector<RuleSource> rules{};
  Watch watch{};
};

struct RecoveredBranch {
  std::string name;
  /// Its tip in the new match. None if not even its start could be saved.
  std::optional<Moment> end{};
  Turn last_known_turn{};  ///< The last of which the damaged file has a trace.
  std::string flaw{};      ///< Why it ends early, or is lost. Empty if nothing of it is missed.
  std::int64_t rebuilt_turns = 0;
};

/// What recover() saved, and what it could not.
struct Recovery {
  std::vector<RecoveredBranch> branches;
  std::size_t nameless_branches = 0;  ///< Those of which only moves are left, with no fork point.
  std::int64_t moves = 0;
  std::size_t notes = 0;
  std::size_t lost_notes = 0;
  bool has_gaps = false;  ///< See Salvage.
  bool rebuilds = false;  ///< Whether it was asked to, or found gaps.
  bool stopped = false;   ///< If so, nothing was committed.
};

/// Copies each branch into a new match, up to its last move that is whole and plays again to the
/// same records, with the notes and reviews that far, and commits it. A branch that forks beyond
/// what is saved of its parent becomes an empty one at the parent's tip.
///
/// Throws `bad_input` if not even one set-up can be saved.
Recovery recover(const Salvage& salvage, Match& target, const Recover& request = {});

/// A sentence for each thing that was left out. Empty if there is no sign of any.
std::vector<std::string> losses_in(const Recovery& recovery, const Match& recovered);

}  // namespace elsewhen
