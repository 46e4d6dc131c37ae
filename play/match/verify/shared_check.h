#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "branch_check.h"

namespace elsewhen {

struct Sharing {
  std::size_t threads = 1;
  /// The calling thread takes part. It asks this between its turns, and while it waits.
  std::function<bool(const Moment& reached)> go_on;
  /// One of the other threads starts only once this has returned.
  std::function<void()> wait_for_a_core;
};

/// Plays the branches again on several threads, each with a reader and rules of its own, and a long
/// branch in several parts. Scripts print nothing.
///
/// It can only show that all is well. It gives none if anything differs or cannot be played, and
/// leaves it to a check in order to say what comes first.
std::optional<Checked> check_on_threads(Match& match, const std::vector<Branch>& branches,
                                        const Sharing& sharing);

}  // namespace elsewhen
