#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "ide/document.h"

#include "outline.h"

namespace elsewhen::ide {

/// What the user has folded, unfolded and filtered.
struct TreeChoices {
  std::map<BranchId, bool> folded;
  /// Quiet runs that are shown turn by turn, by their first nodes.
  std::set<std::pair<BranchId, std::size_t>> open_runs;
  std::set<MadeBy> left_out;
  bool shows_hidden = false;
  /// These are left out with their descendants, whatever else is chosen.
  std::set<BranchId> concealed;
};

struct TreeRow {
  enum class Kind : std::uint8_t {
    head,  ///< A branch's name, where it curves away from its parent.
    node,
    stretch,  ///< Quiet nodes, folded into one row.
  };

  Kind kind = Kind::head;
  BranchId branch;
  NodeRange nodes{};
};

/// A branch as it is drawn.
struct Limb {
  BranchId branch;
  int lane = 0;
  int parent_lane = 0;
  int head_row = 0;
  int last_row = 0;    ///< As far down as its line goes.
  int lit_until = -1;  ///< Its last row that is on the cursor's line, if any is.
  std::size_t nodes = 0;
  int descendants = 0;
  bool folded = false;
};

/// Gives each node a row and each branch a lane. A branch's rows come right after the node that it
/// forks from, one lane to the right, so that lane is free again once they are over.
///
/// Making one costs the number of branches, notes and stretches, and not that of the turns.
class TreeLayout {
public:
  /// A quiet run of fewer nodes is never folded.
  static constexpr std::size_t shortest_run = 12;

  /// The document must outlive it.
  TreeLayout(const Document& document, std::shared_ptr<const Outline> outline,
             const TreeChoices& choices, const Moment& cursor);

  /// Follows the cursor along its branch, at far less cost than a new layout.
  void move_cursor(const Time& time);

  const Document& document() const { return *document_; }
  const Strand& strand(BranchId branch) const { return outline_->of(branch); }
  int row_count() const { return row_count_; }
  int last_lane() const { return last_lane_; }
  TreeRow row(int index) const;
  /// From the top down.
  const std::vector<Limb>& limbs() const { return limbs_; }
  /// Null if the branch is not drawn.
  const Limb* find_limb(BranchId branch) const;
  const Limb& limb(BranchId branch) const { return limbs_.at(limb_index_.at(slot(branch))); }

  /// The node that holds a moment, or the head of a branch that has none for it. It may be folded
  /// away or left out.
  TreeRow place_of(const Moment& moment) const;
  /// The row that shows a place, or that it is folded into.
  std::optional<int> row_of(const TreeRow& place) const;
  /// Where a click on a row leads: along the cursor's branch, if that sees the row.
  Moment moment_at(int index) const;
  /// The quiet run that a row is in, if that is long enough to fold.
  const NodeRange* run_of(const TreeRow& row) const;

private:
  /// One row, or a row for each node of a range.
  struct Block {
    TreeRow rows;
    int first_row = 0;
  };

  /// A stretch that has been cut into several blocks, so that the cursor's node shows.
  struct Cut {
    TreeRow whole;
    std::size_t first_block = 0;
    std::size_t blocks = 0;
  };

  static std::size_t slot(BranchId branch) { return static_cast<std::size_t>(branch.number) - 1; }
  std::vector<bool> choose_branches(const TreeChoices& choices) const;
  void add_limb(BranchId branch, bool ends_parent);
  void add_block(const TreeRow& rows);
  std::vector<TreeRow> plan(const Limb& limb, const TreeChoices& choices,
                            const std::vector<bool>& shown) const;
  std::vector<NodeRange> stretches(const Limb& limb, const TreeChoices& choices,
                                   std::vector<std::size_t> kept) const;
  void cut_stretch_at(const TreeRow& place);
  void replace_blocks(std::size_t first, std::size_t count, const std::vector<TreeRow>& rows);
  void light_cursor_line();

  const Document* document_;
  std::shared_ptr<const Outline> outline_;
  Moment cursor_;
  std::vector<Block> blocks_;
  std::optional<Cut> cut_;
  std::vector<Limb> limbs_;
  std::vector<std::size_t> limb_index_;  ///< By slot. Past the end of `limbs_` if it is not drawn.
  int row_count_ = 0;
  int last_lane_ = 0;
};

}  // namespace elsewhen::ide
