#include "branch_relatives.h"

#include <algorithm>
#include <array>

namespace elsewhen::ide {

std::optional<BranchId> parent_of(const Document& document, BranchId branch) {
  const std::optional<ForkPoint>& fork = document.branch(branch).fork;
  return fork ? std::optional(fork->parent) : std::nullopt;
}

BranchId root_of(const Document& document, BranchId branch) {
  while (const std::optional<BranchId> parent = parent_of(document, branch)) {
    branch = *parent;
  }
  return branch;
}

std::vector<BranchId> nearby_branches(const Document& document, BranchId branch, bool in_a_view) {
  struct Lineage {
    BranchId root;
    bool hidden = false;
  };
  const BranchId root = root_of(document, branch);
  const std::optional<BranchId> parent = parent_of(document, branch);

  std::vector<Lineage> lineages;
  std::vector<std::pair<std::ptrdiff_t, BranchId>> ranked;
  for (const Branch& other : document.branches()) {
    const std::optional<BranchId> above = parent_of(document, other.id);
    Lineage lineage =
        above ? lineages.at(static_cast<std::size_t>(above->number) - 1) : Lineage{other.id};
    lineage.hidden =
        lineage.hidden || other.label.hidden || (in_a_view && other.made_by == MadeBy::review);
    lineages.push_back(lineage);

    const bool is_other_record =
        lineage.root != root && document.branch(lineage.root).made_by == MadeBy::import;
    if (other.id == branch || (!lineage.hidden && !is_other_record)) {
      const std::array claims{other.id == branch, other.id == root, other.id == parent,
                              above == branch,    above == parent,  lineage.root == root};
      ranked.emplace_back(claims.end() - std::ranges::find(claims, true), other.id);
    }
  }
  std::ranges::sort(ranked, std::greater());
  std::vector<BranchId> found(ranked.size());
  std::ranges::transform(ranked, found.begin(), [](const auto& entry) { return entry.second; });
  return found;
}

}  // namespace elsewhen::ide
