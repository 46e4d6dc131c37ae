#pragma once

#include <optional>
#include <string>
#include <vector>

#include "elsewhen/history.h"
#include "elsewhen/world.h"

namespace elsewhen {

/// What a list or a tree of branches shows of one.
struct BranchSummary {
  Branch branch;
  /// The first decision or edit that it recorded itself, if that came within a turn of its start.
  std::optional<Move> first_move{};
  bool finished = false;
  std::string result{};           ///< The winning player or team, or `draw`. Empty without players.
  bool lost = false;              ///< Whether that is a `draw` in which nobody has rank 1.
  std::vector<Note> bookmarks{};  ///< Those on the moments that it recorded itself.
};

/// It loads no world and no rules.
BranchSummary summarise(const History& history, const Branch& branch);

/// Whether the match has a result in which no player has rank 1.
bool have_all_lost(const World& world);

}  // namespace elsewhen
