#include "import_pgn.h"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/pgn.h"

#include "formats/pgn_hooks.h"

namespace elsewhen {
namespace {

/// A move's number, and whose move it is.
struct MoveNumber {
  std::size_t number = 1;
  bool second = false;

  MoveNumber next() const { return {second ? number + 1 : number, !second}; }
  std::string text() const { return fmt::format("{}{}", number, second ? "..." : "."); }

  /// The record's own number counts where it gives one, as that is what a reader looks for.
  MoveNumber as_written(const MoveTree::Node& node) const {
    MoveNumber written = *this;
    std::from_chars(std::to_address(node.number.begin()), std::to_address(node.number.end()),
                    written.number);
    return written;
  }
};

/// Whether the tag is one of those that PGN demands, with the value that says "unknown".
bool is_placeholder(const MoveTree::Tag& tag) {
  if (tag.name == "Date") {
    return tag.value == "????.??.??";
  }
  return tag.value == "?" && (tag.name == "Event" || tag.name == "Site" || tag.name == "Round" ||
                              tag.name == "White" || tag.name == "Black");
}

/// The tag, unless only the end of the moves tells who won. Empty if neither is there.
std::string recorded_result(const MoveTree& tree) {
  const std::string tag = tree.tag(result_tag).value_or("");
  const bool tag_decides = tag == "1-0" || tag == "0-1" || tag == "1/2-1/2";
  return tag_decides || tree.termination.empty() ? tag : tree.termination;
}

/// Plays one game after another into a match.
class PgnImporter {
public:
  explicit PgnImporter(Importing& importing)
      : importing_(&importing), report_(&importing.report()) {}

  void add_game(std::size_t number, MoveTree tree) {
    number_ = number;
    tree_ = std::move(tree);
    const auto known_problems = std::ssize(report_->problems);
    add_main_line();
    // A stack, as variations may nest to any depth.
    while (!waiting_.empty() && !importing_->has_stopped()) {
      const Variation variation = std::move(waiting_.back());
      waiting_.pop_back();
      add_variation(variation);
    }
    if (tree_.problem) {
      report_->problems.push_back({number_, tree_.problem->line, "", tree_.problem->cause});
    }
    std::stable_sort(report_->problems.begin() + known_problems, report_->problems.end(),
                     [](const auto& one, const auto& other) { return one.line < other.line; });
  }

private:
  /// A line whose first move is known to be legal, and that has no branch yet.
  struct Variation {
    Moment from;
    std::size_t node = 0;
    MoveNumber number;
    std::string name;
  };

  void add_main_line() {
    std::unique_ptr<Draft> draft;
    Tags tags = tree_.tags;
    PgnNumbering first;
    try {
      Value::Map given;
      for (const auto& [name, value] : tags) {
        given.emplace_back(name, value);
      }
      draft = importing_->set_up(
          number_, options_for_tags(importing_->rules(), pgn_format, std::move(given)));
      override_tags(tags, starting_tags(draft->referee(), pgn_format));
      first = next_numbering(draft->referee());
    } catch (const Error& error) {
      if (!is_fault_of_record(error)) {
        throw;
      }
      report_->problems.push_back({number_, tree_.line, "", error.cause()});
      return;
    }
    const Moment start = importing_->keep_root(*draft, number_);
    for (const MoveTree::Tag& tag : tags) {
      if (tag.name != result_tag && !is_placeholder(tag)) {
        add_note(start, note_kinds::tag, tag.value, tag.name);
      }
    }
    add_notes(start, tree_.nodes[MoveTree::root]);
    play_on(*draft, MoveTree::root, {first.first_number, first.black_first});
    report_->games.back().plies = report_->games.back().moves;

    if (!report_->stopped) {
      std::string result = recorded_result(tree_);
      if (result.empty()) {
        result = result_of(draft->referee().world());
      }
      add_note(draft->outcome().end, note_kinds::tag, result, result_tag);
    }
    importing_->commit_now_and_then(draft->outcome().end);
  }

  void add_variation(const Variation& variation) {
    Draft draft(importing_->match(), variation.from, importing_->branch_like(variation.name));
    if (play(draft, variation.node, variation.number)) {
      ++report_->games.back().branches;
      play_on(draft, variation.node, variation.number.next());
    }
  }

  /// Plays the line that goes on from a node, and puts its variations on the stack.
  void play_on(Draft& draft, std::size_t node, MoveNumber number) {
    std::vector<Variation> found;
    while (!tree_.nodes[node].children.empty() && !importing_->has_stopped()) {
      const std::vector<std::size_t>& children = tree_.nodes[node].children;
      node = children.front();
      number = number.as_written(tree_.nodes[node]);
      for (std::size_t index = 1; index < children.size(); ++index) {
        attempt(children[index], number, [&] {
          const std::string notation = read_move(draft.referee(), children[index]).notation;
          found.push_back(
              {draft.outcome().end, children[index], number,
               importing_->variation_name(number.text(),
                                          notation == MoveTree::null_move ? "null" : notation)});
        });
      }
      if (!play(draft, node, number)) {
        break;
      }
      number = number.next();
    }
    std::ranges::reverse_copy(found, std::back_inserter(waiting_));
  }

  bool play(Draft& draft, std::size_t node, MoveNumber number) {
    const bool played = attempt(node, number, [&] {
      LegalMove move = read_move(draft.referee(), node);
      draft.referee().play(move.decision, std::move(move.notation));
    });
    if (played) {
      draft.keep();
      ++report_->games.back().moves;
      add_notes(draft.outcome().end, tree_.nodes[node]);
      importing_->commit_now_and_then(draft.outcome().end);
    }
    return played;
  }

  LegalMove read_move(Referee& referee, std::size_t node) const {
    referee.open();
    const Verdict verdict = referee.judge(tree_.nodes[node].notation);
    if (!verdict.decision) {
      throw Error(ErrorKind::illegal_move, verdict.reason);
    }
    return {*verdict.decision, referee.notation(*verdict.decision)};
  }

  /// Returns whether it went well. If not, the node's move is reported.
  bool attempt(std::size_t node, MoveNumber number, const std::function<void()>& act) {
    try {
      act();
      return true;
    } catch (const Error& error) {
      if (!is_fault_of_record(error)) {
        throw;
      }
      const MoveTree::Node& move = tree_.nodes[node];
      report_->problems.push_back(
          {number_, move.line, number.text() + ' ' + move.notation, error.cause()});
      return false;
    }
  }

  void add_notes(const Moment& moment, const MoveTree::Node& node) {
    for (const std::string& preface : node.comments_before) {
      add_note(moment, note_kinds::preface, preface);
    }
    for (const int nag : node.nags) {
      add_note(moment, note_kinds::nag, std::to_string(nag));
    }
    for (const std::string& comment : node.comments) {
      add_note(moment, note_kinds::comment, comment);
    }
  }

  void add_note(const Moment& moment, std::string_view kind, const std::string& text,
                std::string_view key = {}) {
    importing_->add_note(
        {.moment = moment, .kind = std::string(kind), .key = std::string(key), .text = text});
  }

  Importing* importing_;
  ImportReport* report_;

  std::size_t number_ = 0;
  MoveTree tree_;
  std::vector<Variation> waiting_;
};

}  // namespace

std::size_t import_pgn(Importing& importing, std::string_view bytes) {
  const Import& request = importing.request();
  PgnImporter importer(importing);
  PgnReader reader(bytes, request.encoding);
  if (!reader.doubt().empty()) {
    importing.report().warnings.push_back(fmt::format("{}: {}", request.name, reader.doubt()));
  }
  std::size_t count = 0;
  while (std::optional<MoveTree> tree = reader.next()) {
    if (importing.has_stopped()) {
      break;
    }
    ++count;
    if (request.game.value_or(count) == count) {
      importer.add_game(count, std::move(*tree));
    }
    if (request.game == count) {
      break;
    }
  }
  return count;
}

}  // namespace elsewhen
