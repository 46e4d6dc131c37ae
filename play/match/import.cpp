#include "elsewhen/import.h"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/branch_names.h"
#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/pgn.h"

#include "pgn_hooks.h"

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

/// A notation without the characters that a shell or a moment gives a meaning to.
std::string plain_notation(std::string_view notation) {
  if (notation == MoveTree::null_move) {
    return "null";
  }
  std::string plain;
  std::ranges::copy_if(notation, std::back_inserter(plain), [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '-';
  });
  return plain;
}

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

/// Whether the fault is one game's, and not the file's or the disk's.
bool is_fault_of_record(const Error& error) {
  return error.kind() == ErrorKind::card_failed || error.kind() == ErrorKind::illegal_move;
}

/// Plays one game after another into a match.
class Importer {
public:
  Importer(Match& match, std::shared_ptr<const Rulebook> rules, const Watch& watch)
      : match_(&match), rules_(std::move(rules)), watch_(&watch) {}

  bool has_stopped() {
    report_.stopped = report_.stopped || (watch_->should_stop && watch_->should_stop());
    return report_.stopped;
  }

  void add_game(std::size_t number, MoveTree tree) {
    number_ = number;
    tree_ = std::move(tree);
    const auto known_problems = std::ssize(report_.problems);
    add_main_line();
    // A stack, as variations may nest to any depth.
    while (!waiting_.empty() && !has_stopped()) {
      const Variation variation = std::move(waiting_.back());
      waiting_.pop_back();
      add_variation(variation);
    }
    if (tree_.problem) {
      report_.problems.push_back({number_, tree_.problem->line, "", tree_.problem->cause});
    }
    std::stable_sort(report_.problems.begin() + known_problems, report_.problems.end(),
                     [](const auto& one, const auto& other) { return one.line < other.line; });
  }

  ImportReport take_report() { return std::move(report_); }

private:
  /// A line whose first move is known to be legal, and that has no branch yet.
  struct Variation {
    Moment from;
    std::size_t node = 0;
    MoveNumber number;
    std::string name;
  };

  std::string free_name(const std::string& wanted) const {
    const History& history = match_->history();
    return history.find_branch(wanted) ? free_branch_name(history, wanted) : wanted;
  }

  void add_main_line() {
    const std::string root =
        match_->history().find_branch("main") ? free_name(fmt::format("game{}", number_)) : "main";
    std::optional<Draft> draft;
    Tags tags = tree_.tags;
    PgnNumbering first;
    try {
      draft.emplace(*match_, rules_, Match::Start().seed, options_for_tags(*rules_, tags),
                    Draft::Destination{root, MadeBy::import});
      override_tags(tags, starting_tags(draft->referee()));
      first = next_numbering(draft->referee());
    } catch (const Error& error) {
      if (!is_fault_of_record(error)) {
        throw;
      }
      report_.problems.push_back({number_, tree_.line, "", error.cause()});
      return;
    }
    draft->keep();
    report_.games.push_back({.number = number_, .root = root, .branches = 1});

    const Moment start = draft->outcome().end;
    for (const MoveTree::Tag& tag : tags) {
      if (tag.name != result_tag && !is_placeholder(tag)) {
        add_note(start, note_kinds::tag, tag.value, tag.name);
      }
    }
    add_notes(start, tree_.nodes[MoveTree::root]);
    play_on(*draft, MoveTree::root, {first.first_number, first.black_first});
    report_.games.back().plies = report_.games.back().moves;

    if (!report_.stopped) {
      std::string result = recorded_result(tree_);
      if (result.empty()) {
        result = result_of(draft->referee().world());
      }
      add_note(draft->outcome().end, note_kinds::tag, result, result_tag);
    }
    commit_now_and_then(draft->outcome().end);
  }

  void add_variation(const Variation& variation) {
    Draft draft(*match_, variation.from, {free_name(variation.name), MadeBy::import});
    if (play(draft, variation.node, variation.number)) {
      ++report_.games.back().branches;
      play_on(draft, variation.node, variation.number.next());
    }
  }

  /// Plays the line that goes on from a node, and puts its variations on the stack.
  void play_on(Draft& draft, std::size_t node, MoveNumber number) {
    std::vector<Variation> found;
    while (!tree_.nodes[node].children.empty() && !has_stopped()) {
      const std::vector<std::size_t>& children = tree_.nodes[node].children;
      node = children.front();
      number = number.as_written(tree_.nodes[node]);
      for (std::size_t index = 1; index < children.size(); ++index) {
        attempt(children[index], number, [&] {
          const std::string notation = read_move(draft.referee(), children[index]).notation;
          found.push_back({draft.outcome().end, children[index], number,
                           fmt::format("{}-{}{}", report_.games.back().root, number.text(),
                                       plain_notation(notation))});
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
      ++report_.games.back().moves;
      add_notes(draft.outcome().end, tree_.nodes[node]);
      commit_now_and_then(draft.outcome().end);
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
      report_.problems.push_back(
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

  /// Not through Match::add_note(), which commits each one.
  void add_note(const Moment& moment, std::string_view kind, const std::string& text,
                std::string_view key = {}) {
    match_->history().add_note(
        {.moment = moment, .kind = std::string(kind), .key = std::string(key), .text = text});
  }

  /// A draft's own clock would start again with every line.
  void commit_now_and_then(const Moment& reached) {
    if (std::chrono::steady_clock::now() - last_commit_ >= std::chrono::seconds(1)) {
      match_->commit();
      last_commit_ = std::chrono::steady_clock::now();
      if (watch_->progress) {
        watch_->progress(reached);
      }
    }
  }

  Match* match_;
  std::shared_ptr<const Rulebook> rules_;
  const Watch* watch_;
  ImportReport report_;
  std::chrono::steady_clock::time_point last_commit_ = std::chrono::steady_clock::now();

  std::size_t number_ = 0;
  MoveTree tree_;
  std::vector<Variation> waiting_;
};

/// The error for an import that has nothing to show, after `count` games were looked at.
Error nothing_imported(const Import& request, std::size_t count, const ImportReport& report) {
  if (count == 0) {
    return {ErrorKind::bad_input,
            "it holds no games",
            {request.name, "A PGN file has tags such as [Event \"…\"], or moves such as 1. e4."}};
  }
  if (report.problems.empty()) {
    return {ErrorKind::bad_request,
            fmt::format("there is no game {}", request.game.value_or(0)),
            {request.name,
             count == 1 ? "It holds only game 1." : fmt::format("Its games are 1 to {}.", count)}};
  }
  const ImportProblem& first = report.problems.front();
  const bool has_others = report.problems.back().game != first.game;
  return {ErrorKind::bad_input,
          fmt::format("game {}: {}", first.game, first.cause),
          {fmt::format("{}:{}", request.name, first.line),
           has_others ? "None of the other games can be set up either." : ""}};
}

}  // namespace

std::string describe(const ImportProblem& problem, std::string_view record_name) {
  return fmt::format("{}:{}: game {}{}: {}", record_name, problem.line, problem.game,
                     problem.move.empty() ? "" : ", move " + problem.move, problem.cause);
}

ImportReport import_record(Match& match, std::string_view bytes,
                           const std::shared_ptr<const Rulebook>& game, const Import& request) {
  if (!has_pgn_format(*game)) {
    throw Error(ErrorKind::bad_request, "the game cannot read PGN",
                {.advice = "It would have to declare game.format(\"pgn\", …)."});
  }
  Importer importer(match, game, request.watch);
  PgnReader reader(bytes);
  std::size_t count = 0;
  while (std::optional<MoveTree> tree = reader.next()) {
    if (importer.has_stopped()) {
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
  ImportReport report = importer.take_report();
  if (!report.games.empty()) {
    match.commit();
  } else if (!report.stopped) {
    throw nothing_imported(request, count, report);
  }
  return report;
}

}  // namespace elsewhen
