#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "elsewhen/match.h"

namespace elsewhen {

/// What verify() found, and how much it checked.
struct Verification {
  /// At most one from playing each branch, at the first moment that differs, and then those of the
  /// file's own structure. Empty if all is well.
  std::vector<Flaw> flaws;
  std::size_t branches = 0;
  std::int64_t moves = 0;
  std::int64_t changes = 0;
  /// Branches that needed cards in C++ which this program lacks. Their records and hashes were
  /// checked against each other, but not played again.
  std::size_t unplayed_branches = 0;
  bool stopped = false;
};

/// Plays every branch again from its recorded inputs, under the rules stored in the file, and
/// compares each change, effect, move and hash. It writes nothing.
///
/// A long history is shared among so many threads, or with 0 among the machine's cores. The flaws
/// do not depend on that, and only the calling thread calls the watch.
Verification verify(Match& match, const Watch& watch = {}, std::size_t threads = 0);

}  // namespace elsewhen
