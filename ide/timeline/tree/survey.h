#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "elsewhen/match.h"
#include "elsewhen/move_feed.h"

#include "outline.h"

namespace elsewhen::ide {

/// Reads a match file's outline, and then only what the file has gained. One thread at a time may
/// use it, and that is not the GUI's.
class Survey {
public:
  explicit Survey(std::filesystem::path file);

  void read_moves();
  /// Looks for results, and for meetings in one root's tree, for a short while. Returns whether
  /// there is more to look at.
  bool read_marks(BranchId root);
  Outline outline();

  /// Ends the work in hand, for good. Any thread may call it.
  void stop() { stopped_ = true; }

private:
  struct Sighting {
    BranchId branch;
    std::size_t node = 0;
  };

  struct Progress {
    std::size_t compared = 0;  ///< How many of its nodes have been compared with others.
    bool in_step = false;      ///< Whether the last of those met another branch.
  };

  /// The positions that one root's branches have reached.
  struct Tree {
    bool declares_position = false;
    std::unordered_map<Hash, std::vector<Sighting>> sightings{};
  };

  Match& match();
  void read_results();
  Tree& tree_of(BranchId root);
  std::vector<BranchId> branches_under(BranchId root) const;
  Hash position_of(Tree& tree, const Sighting& sighting);
  void compare(Tree& tree, const Sighting& sighting);
  Moment moment_of(const Sighting& sighting) const;
  bool have_parted(Moment one, Moment other) const;

  std::filesystem::path file_;
  MoveFeed feed_;
  std::atomic<bool> stopped_ = false;
  std::optional<Match> match_;
  std::vector<Branch> branches_;
  std::map<BranchId, Strand> strands_;
  std::map<BranchId, Progress> progress_;
  std::map<BranchId, Tree> trees_;
  std::set<BranchId> grown_;    ///< Those whose results have to be read again.
  std::set<BranchId> changed_;  ///< Those that differ from `outline_`.
  Outline outline_;
};

}  // namespace elsewhen::ide
