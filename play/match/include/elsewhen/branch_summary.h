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
  std::string result{};           ///< As elsewhen/result_name.h describes it.
  std::vector<Note> bookmarks{};  ///< Those on the moments that it recorded itself.
};

/// It loads no world and no rules.
BranchSummary summarise(const History& history, const Branch& branch);

}  // namespace elsewhen
