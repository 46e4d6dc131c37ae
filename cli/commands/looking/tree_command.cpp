#include <algorithm>
#include <deque>
#include <map>

#include <fmt/core.h>

#include "elsewhen/result_name.h"

#include "commands/commands.h"
#include "console/characters.h"
#include "display/branch_colour.h"
#include "display/json_shapes.h"
#include "display/wording.h"
#include "flags/match_flags.h"

namespace elsewhen::cli {
namespace {

/// Stands above the roots. Real branches count from 1.
constexpr BranchId no_branch{};

/// Draws the branches that are to be seen, each under its nearest such ancestor.
class TreeDrawing {
public:
  TreeDrawing(const Match& match, const std::vector<Branch>& branches, bool all) : match_(&match) {
    std::map<BranchId, BranchId> drawn_as;
    for (const Branch& branch : branches) {
      const BranchId above = branch.fork ? drawn_as.at(branch.fork->parent) : no_branch;
      const bool is_drawn = all || !branch.label.hidden;
      drawn_as[branch.id] = is_drawn ? branch.id : above;
      if (is_drawn) {
        children_[above].push_back(&branch);
      }
    }
    for (auto& [above, children] : children_) {
      std::ranges::stable_sort(children, {}, [](const Branch* child) {
        return child->fork ? child->fork->time() : Time{};
      });
    }
  }

  std::vector<Row> draw() {
    rows_ = {heading_row({"branch", "forks at", "first move", "turns", "result"})};
    for (const Branch* root : children_[no_branch]) {
      rows_.push_back(row(*root, Line(), false));
      draw_below(*root);
      for (; !deferred_.empty(); deferred_.pop_front()) {
        rows_.emplace_back();
        rows_.push_back({Line("… ", styles::faint).append(branch_line(deferred_.front()->label))});
        draw_below(*deferred_.front());
      }
    }
    return std::move(rows_);
  }

private:
  /// What lies deeper is drawn further down, starting from the margin again.
  static constexpr std::size_t deepest = 10;

  struct Pending {
    const Branch* branch;
    std::string stems;  ///< The lines that pass by on its left.
    std::size_t depth;
    bool is_last;
  };

  void draw_below(const Branch& top) {
    std::vector<Pending> stack;
    const auto push_children = [&](const Branch& parent, const std::string& stems,
                                   std::size_t depth) {
      const std::vector<const Branch*>& children = children_[parent.id];
      for (auto child = children.rbegin(); child != children.rend(); ++child) {
        stack.push_back({*child, stems, depth, child == children.rbegin()});
      }
    };
    push_children(top, "", 1);
    while (!stack.empty()) {
      const auto [branch, stems, depth, is_last] = std::move(stack.back());
      stack.pop_back();
      const bool is_deferred = depth == deepest && !children_[branch->id].empty();
      rows_.push_back(
          row(*branch, Line(stems + (is_last ? "└─ " : "├─ "), styles::faint), is_deferred));
      if (is_deferred) {
        deferred_.push_back(branch);
      } else {
        push_children(*branch, stems + (is_last ? "   " : "│  "), depth + 1);
      }
    }
  }

  Row row(const Branch& branch, Line lead, bool is_deferred) const {
    const BranchSummary summary = summarise(match_->history(), branch);
    lead.append(branch_line(branch.label)).add(is_deferred ? " …" : "", styles::faint);
    Line fork;
    if (branch.fork) {
      fork = moment_line(*match_, {branch.fork->parent, branch.fork->turn, branch.fork->tick});
    }
    // An edit's notation can be long, and 'branch' shows it whole.
    constexpr std::size_t widest_move = 28;
    const Line first =
        summary.first_move ? shortened(printable(summary.first_move->notation), widest_move) : "";
    return {lead, fork, first, std::to_string(branch.tip.turn.number), remarks(summary)};
  }

  static Line remarks(const BranchSummary& summary) {
    Line line(summary.finished ? say_result(summary.result) : "", styles::good);
    const auto remark = [&line](const std::string& text, Style style) {
      line.indent(line.width() > 0 ? 2 : 0).add(text, style);
    };
    if (summary.branch.made_by == MadeBy::replay) {
      remark("(replay)", styles::faint);
    }
    if (summary.branch.label.hidden) {
      remark("(hidden)", styles::faint);
    }
    for (const Note& note : summary.bookmarks) {
      remark(fmt::format("★ @{} {}", note.moment.turn.number, note.text), styles::marked);
    }
    return line;
  }

  const Match* match_;
  std::map<BranchId, std::vector<const Branch*>> children_;
  std::deque<const Branch*> deferred_;
  std::vector<Row> rows_;
};

Exit tree(const Arguments& arguments, Console& console) {
  const Match match = open_match(arguments, console, Access::read);
  const std::vector<Branch> branches = match.history().branches();
  if (console.wants_json()) {
    console.document({{"branches", Json::array(branches, [&match](const Branch& branch) {
                         return branch_json(match, summarise(match.history(), branch));
                       })}});
    return Exit::done;
  }
  const bool all = arguments.has("--all");
  console.print_table(TreeDrawing(match, branches, all).draw());
  const auto hidden =
      std::ranges::count_if(branches, [](const Branch& branch) { return branch.label.hidden; });
  if (hidden > 0 && !all) {
    console.print(Line(fmt::format("and {}, which --all shows", count_of(hidden, "hidden branch")),
                       styles::faint));
  }
  return Exit::done;
}

}  // namespace

Command tree_command() {
  return {
      .name = "tree",
      .summary = "draw the tree of branches",
      .forms = {"FILE [--all]"},
      .details =
          "Shows where each branch forks, its first move of its own, its last turn, its result\n"
          "and its bookmarks. A branch marked … is continued further down.",
      .operands = {{"FILE"}},
      .flags = {{"--all", "", "also the hidden branches, which --json always holds"}},
      .examples = {"match.db"},
      .perform = tree};
}

}  // namespace elsewhen::cli
