#include "tree_layout.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include "branch_relatives.h"

namespace elsewhen::ide {
namespace {

using Kind = TreeRow::Kind;

}  // namespace

TreeLayout::TreeLayout(const Document& document, std::shared_ptr<const Outline> outline,
                       const TreeChoices& choices, const Moment& cursor)
    : document_(&document),
      outline_(std::move(outline)),
      cursor_(cursor),
      limb_index_(document.branches().size(), std::numeric_limits<std::size_t>::max()) {
  if (outline_->is_empty()) {
    return;
  }
  const std::vector<bool> shown = choose_branches(choices);
  std::vector<int> descendants(shown.size());
  // A stack, as variations may nest to any depth.
  std::vector<TreeRow> waiting;
  for (const Branch& branch : std::views::reverse(document.branches())) {
    if (shown[slot(branch.id)] && branch.fork) {
      descendants[slot(branch.fork->parent)] += descendants[slot(branch.id)] + 1;
    } else if (shown[slot(branch.id)]) {
      waiting.push_back({Kind::head, branch.id});
    }
  }
  const bool many_roots = waiting.size() > 3;
  const BranchId cursor_root = root_of(document, cursor.branch);

  while (!waiting.empty()) {
    const TreeRow next = waiting.back();
    waiting.pop_back();
    if (next.kind != Kind::head) {
      add_block(next);
      continue;
    }
    const std::optional<BranchId> parent = parent_of(document, next.branch);
    const bool ends_parent =
        waiting.empty() ||
        (waiting.back().branch != parent && parent_of(document, waiting.back().branch) != parent);
    add_limb(next.branch, ends_parent);
    Limb& added = limbs_.back();
    const auto chosen = choices.folded.find(next.branch);
    added.descendants = descendants[slot(next.branch)];
    const bool is_idle_better_line = document.branch(next.branch).made_by == MadeBy::review &&
                                     added.descendants == 0 && next.branch != cursor.branch;
    added.folded =
        chosen != choices.folded.end()
            ? chosen->second
            : is_idle_better_line || (many_roots && !parent && next.branch != cursor_root);
    if (!added.folded) {
      const std::vector<TreeRow> rows = plan(added, choices, shown);
      waiting.insert(waiting.end(), rows.rbegin(), rows.rend());
    }
  }
  move_cursor(cursor.time());
}

void TreeLayout::move_cursor(const Time& time) {
  cursor_ = moment_on(cursor_.branch, time);
  if (const std::optional<Cut> old = std::exchange(cut_, std::nullopt)) {
    replace_blocks(old->first_block, old->blocks, {old->whole});
  }
  cut_stretch_at(place_of(cursor_));
  light_cursor_line();
}

void TreeLayout::cut_stretch_at(const TreeRow& place) {
  const auto block = std::ranges::find_if(blocks_, [&](const Block& each) {
    return each.rows.branch == place.branch && place.nodes.first < each.rows.nodes.end;
  });
  if (place.kind != Kind::node || block == blocks_.end() || block->rows.kind != Kind::stretch) {
    return;
  }
  const TreeRow whole = block->rows;
  std::vector<TreeRow> parts;
  for (const NodeRange& part : {NodeRange{whole.nodes.first, place.nodes.first}, place.nodes,
                                NodeRange{place.nodes.end, whole.nodes.end}}) {
    if (part.end > part.first) {
      parts.push_back({part.end - part.first > 1 ? Kind::stretch : Kind::node, whole.branch, part});
    }
  }
  const auto index = static_cast<std::size_t>(block - blocks_.begin());
  replace_blocks(index, 1, parts);
  cut_ = {whole, index, parts.size()};
}

/// The old blocks and the new are one row each.
void TreeLayout::replace_blocks(std::size_t first, std::size_t count,
                                const std::vector<TreeRow>& rows) {
  const int top = blocks_[first].first_row;
  const int gained = static_cast<int>(rows.size()) - static_cast<int>(count);
  auto next = blocks_.begin() + static_cast<std::ptrdiff_t>(first);
  next = blocks_.erase(next, next + static_cast<std::ptrdiff_t>(count));
  int row = top;
  for (const TreeRow& each : rows) {
    next = blocks_.insert(next, {each, row++}) + 1;
  }
  for (; next != blocks_.end(); ++next) {
    next->first_row += gained;
  }
  for (Limb& each : limbs_) {
    each.head_row += each.head_row > top ? gained : 0;
    each.last_row += each.last_row >= top ? gained : 0;
  }
  row_count_ += gained;
}

std::vector<bool> TreeLayout::choose_branches(const TreeChoices& choices) const {
  const std::vector<Branch>& branches = document_->branches();
  std::vector<bool> hidden(branches.size());
  std::vector<bool> shown(branches.size());
  for (const Branch& branch : branches) {
    hidden[slot(branch.id)] = (branch.label.hidden && !choices.shows_hidden) ||
                              choices.concealed.contains(branch.id) ||
                              (branch.fork && hidden[slot(branch.fork->parent)]);
    shown[slot(branch.id)] = !hidden[slot(branch.id)] && !choices.left_out.contains(branch.made_by);
  }
  shown[slot(cursor_.branch)] = true;
  for (const Branch& branch : std::views::reverse(branches)) {
    if (branch.fork && shown[slot(branch.id)]) {
      shown[slot(branch.fork->parent)] = true;
    }
  }
  return shown;
}

void TreeLayout::add_limb(BranchId branch, bool ends_parent) {
  Limb added{.branch = branch,
             .head_row = row_count_,
             .nodes = strand(branch).nodes_ended_by(document_->branch(branch).tip)};
  if (const std::optional<BranchId> parent = parent_of(*document_, branch)) {
    Limb& above = limbs_[limb_index_[slot(*parent)]];
    above.last_row = row_count_ - 1;
    added.parent_lane = above.lane;
    added.lane = ends_parent ? above.lane : above.lane + 1;
  }
  last_lane_ = std::max(last_lane_, added.lane);
  limb_index_[slot(branch)] = limbs_.size();
  limbs_.push_back(added);
  add_block({Kind::head, branch});
}

void TreeLayout::add_block(const TreeRow& rows) {
  blocks_.push_back({rows, row_count_});
  row_count_ += rows.kind == Kind::node ? static_cast<int>(rows.nodes.end - rows.nodes.first) : 1;
  limbs_[limb_index_[slot(rows.branch)]].last_row = row_count_ - 1;
}

/// A limb's own rows, with the heads of its children among them.
std::vector<TreeRow> TreeLayout::plan(const Limb& limb, const TreeChoices& choices,
                                      const std::vector<bool>& shown) const {
  std::vector<TreeRow> breaks;
  std::vector<std::size_t> kept;
  for (const BranchId child : document_->children(limb.branch)) {
    if (shown[slot(child)]) {
      const Time fork = document_->branch(child).fork.value().time();
      const std::size_t before = std::min(strand(limb.branch).nodes_ended_by(fork), limb.nodes);
      breaks.push_back({Kind::head, child, {before, before}});
      kept.push_back(std::max<std::size_t>(before, 1) - 1);
    }
  }
  for (const NodeRange& stretch : stretches(limb, choices, std::move(kept))) {
    breaks.push_back({Kind::stretch, limb.branch, stretch});
  }
  std::ranges::stable_sort(breaks, {}, [](const TreeRow& row) { return row.nodes.first; });

  std::vector<TreeRow> rows;
  std::size_t next = 0;
  for (const TreeRow& row : breaks) {
    if (next < row.nodes.first) {
      rows.push_back({Kind::node, limb.branch, {next, row.nodes.first}});
    }
    rows.push_back(row.kind == Kind::head ? TreeRow{Kind::head, row.branch} : row);
    next = row.nodes.end;
  }
  if (next < limb.nodes) {
    rows.push_back({Kind::node, limb.branch, {next, limb.nodes}});
  }
  return rows;
}

/// What is left of the quiet runs between the nodes that have something to show.
std::vector<NodeRange> TreeLayout::stretches(const Limb& limb, const TreeChoices& choices,
                                             std::vector<std::size_t> kept) const {
  const Strand& own = strand(limb.branch);
  if (own.quiet.empty() || limb.nodes < shortest_run) {
    return {};
  }
  kept.push_back(limb.nodes - 1);
  for (const Note& note : document_->notes_on(limb.branch)) {
    kept.push_back(own.node_at(note.moment.time()));
  }
  for (const auto& meeting : own.meetings) {
    kept.push_back(meeting.first);
  }
  std::ranges::sort(kept);

  std::vector<NodeRange> found;
  for (const NodeRange& run : own.quiet) {
    if (run.end - run.first < shortest_run ||
        choices.open_runs.contains({limb.branch, run.first})) {
      continue;
    }
    const std::size_t end = std::min(run.end, limb.nodes);
    for (std::size_t first = run.first; first < end;) {
      const auto next_kept = std::ranges::lower_bound(kept, first);
      const std::size_t stop = next_kept == kept.end() ? end : std::min(*next_kept, end);
      if (stop - first > 1) {
        found.push_back({first, stop});
      }
      first = stop + 1;
    }
  }
  return found;
}

void TreeLayout::light_cursor_line() {
  std::optional<int> until;
  for (std::optional<BranchId> branch = cursor_.branch; branch;
       branch = parent_of(*document_, *branch)) {
    if (find_limb(*branch) == nullptr) {
      continue;
    }
    Limb& lit = limbs_[limb_index_[slot(*branch)]];
    if (!until && lit.nodes > 0) {
      until = row_of({Kind::node, lit.branch, {lit.nodes - 1, lit.nodes}});
    }
    lit.lit_until = until.value_or(lit.head_row);
    until = lit.head_row - 1;
  }
}

const Limb* TreeLayout::find_limb(BranchId branch) const {
  const bool drawn = slot(branch) < limb_index_.size() && limb_index_[slot(branch)] < limbs_.size();
  return drawn ? &limb(branch) : nullptr;
}

TreeRow TreeLayout::row(int index) const {
  const Block& block = *(std::ranges::upper_bound(blocks_, index, {}, &Block::first_row) - 1);
  if (block.rows.kind != Kind::node) {
    return block.rows;
  }
  const std::size_t node =
      block.rows.nodes.first + static_cast<std::size_t>(index - block.first_row);
  return {Kind::node, block.rows.branch, {node, node + 1}};
}

TreeRow TreeLayout::place_of(const Moment& moment) const {
  const Branch& own = document_->branch(moment.branch);
  if (own.fork && own.tip == own.fork->time() && own.tip == moment.time()) {
    return {Kind::head, own.id};
  }
  const Branch* holder = &own;
  const Branch* heir = nullptr;
  while (holder->fork && moment.time() <= holder->fork->time()) {
    heir = holder;
    holder = &document_->branch(holder->fork->parent);
  }
  const Strand& recorded = strand(holder->id);
  const std::size_t count = recorded.nodes_ended_by(holder->tip);
  if (count == 0) {
    return {Kind::head, holder->id};
  }
  const std::size_t node = std::min(recorded.node_at(moment.time()), count - 1);
  // A line that forks inside a node never comes to that node's end.
  if (heir != nullptr && recorded.nodes[node].end > heir->fork.value().time()) {
    return {Kind::head, heir->id};
  }
  return {Kind::node, holder->id, {node, node + 1}};
}

std::optional<int> TreeLayout::row_of(const TreeRow& place) const {
  const Limb* holder = find_limb(place.branch);
  if (holder == nullptr) {
    std::optional<BranchId> above = place.branch;
    while (above && find_limb(*above) == nullptr) {
      above = parent_of(*document_, *above);
    }
    return above && limb(*above).folded ? std::optional(limb(*above).head_row) : std::nullopt;
  }
  if (place.kind == Kind::head || holder->folded) {
    return holder->head_row;
  }
  const std::size_t node = place.nodes.first;
  const auto block = std::ranges::find_if(blocks_, [&](const Block& each) {
    return each.rows.branch == place.branch && node < each.rows.nodes.end;
  });
  if (block == blocks_.end()) {
    return holder->last_row;
  }
  return block->first_row +
         (block->rows.kind == Kind::node ? static_cast<int>(node - block->rows.nodes.first) : 0);
}

Moment TreeLayout::moment_at(int index) const {
  const TreeRow at = row(index);
  const Limb& holder = limb(at.branch);
  if (holder.nodes == 0) {
    return document_->branch(at.branch).tip_moment();
  }
  const Time time = strand(at.branch).nodes[at.nodes.first].end;
  const Moment followed = moment_on(cursor_.branch, time);
  const bool is_seen = time <= document_->branch(cursor_.branch).tip &&
                       document_->as_recorded(followed).branch == at.branch;
  return is_seen ? followed : moment_on(at.branch, time);
}

const NodeRange* TreeLayout::run_of(const TreeRow& row) const {
  const NodeRange* run =
      row.kind == Kind::head ? nullptr : strand(row.branch).quiet_around(row.nodes.first);
  return run != nullptr && run->end - run->first >= shortest_run ? run : nullptr;
}

}  // namespace elsewhen::ide
