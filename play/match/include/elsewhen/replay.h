#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/difference.h"
#include "elsewhen/match.h"

namespace elsewhen {

/// What replay() is asked for.
struct Replay {
  /// What becomes of a recorded decision or edit that the rules now refuse.
  enum class OnIllegal : std::uint8_t { stop, skip, substitute };

  BranchId source;
  /// Where the rules change and the replay begins, as the source sees it. Without it, the set-up
  /// runs again as a new root.
  std::optional<Time> from{};
  /// Without it, the rules stay as they were at each point.
  std::shared_ptr<const Rulebook> rules{};
  /// With `from` and `rules`: decks that were edited by then stay so, as with adopt_version().
  bool keeps_edited_decks = false;
  Settings settings{};   ///< The options that differ from the source's.
  std::string branch{};  ///< The name of the new branch. Without it, one is made up.
  OnIllegal on_illegal = OnIllegal::stop;
  Chooser substitute{};  ///< Moves instead, for OnIllegal::substitute.
  Watch watch{};
};

/// A recorded decision or edit that the new rules refuse.
struct IllegalInput {
  Moment moment;  ///< The end of that move on the source.
  std::optional<EntityId> player;
  std::string notation;
  std::string reason;
  std::string substitute{};  ///< What was played instead, if anything.
};

/// The first turn after which the worlds differ in more than their seed, options and rules.
struct Divergence {
  Moment source;
  Moment replayed;
  /// Left is the source. It is empty if only the turn numbers differ.
  std::vector<Difference> differences;
};

struct ReplayReport {
  Outcome outcome;
  std::optional<Divergence> divergence;  ///< None if every turn came out the same.
  std::vector<IllegalInput> illegal;
};

/// Makes a branch's recorded decisions and edits again on a new branch, under other rules or
/// options. It runs no bot, but for a substitute.
///
/// If a card fails, it throws that Error, and the new branch keeps the turns before it.
ReplayReport replay(Match& match, const Replay& request);

}  // namespace elsewhen
