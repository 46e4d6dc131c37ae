#include "elsewhen/import.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/branch_names.h"
#include "elsewhen/bundle.h"
#include "elsewhen/sgf.h"
#include "elsewhen/spelling.h"
#include "elsewhen/text_file.h"

#include "importing.h"
#include "pgn_hooks.h"
#include "sgf_notes.h"

namespace elsewhen {
namespace {

bool is_sgf_record(std::string_view bytes, std::string_view name) {
  return folded(name).ends_with(".sgf") || looks_like_sgf(bytes);
}

/// The error for an import that has nothing to show, after `count` games were looked at.
Error nothing_imported(const Import& request, std::size_t count, const ImportReport& report,
                       bool is_sgf) {
  if (count == 0) {
    return {ErrorKind::bad_input,
            "it holds no games",
            {request.name,
             is_sgf ? "A game of SGF starts with (; and a property such as SZ[19]."
                    : "A PGN file has tags such as [Event \"…\"], or moves such as 1. e4."}};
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

Importing::Importing(Match& match, std::shared_ptr<const Rulebook> rules, const Import& request)
    : match_(&match), rules_(std::move(rules)), request_(&request) {}

bool Importing::has_stopped() {
  const Watch& watch = request_->watch;
  report_.stopped = report_.stopped || (watch.should_stop && watch.should_stop());
  return report_.stopped;
}

std::unique_ptr<Draft> Importing::set_up(std::size_t number, const Value& options) {
  const bool is_first = !match_->history().find_branch("main");
  return std::make_unique<Draft>(*match_, rules_, Match::Start().seed, options,
                                 branch_like(is_first ? "main" : fmt::format("game{}", number)));
}

Moment Importing::keep_root(Draft& draft, std::size_t number) {
  draft.keep();
  const Moment start = draft.outcome().end;
  report_.games.push_back(
      {.number = number, .root = match_->history().branch(start.branch).label.name, .branches = 1});
  return start;
}

std::string Importing::variation_name(std::string_view number, std::string_view notation) const {
  std::string name = fmt::format("{}-{}", report_.games.back().root, number);
  // Without the characters that a shell or a moment gives a meaning to.
  std::ranges::copy_if(notation, std::back_inserter(name), [](char letter) {
    return is_ascii_letter(letter) || is_ascii_digit(letter) || letter == '-';
  });
  return name;
}

Draft::Destination Importing::branch_like(const std::string& name) const {
  const History& history = match_->history();
  return {history.find_branch(name) ? free_branch_name(history, name) : name, MadeBy::import};
}

void Importing::add_note(const Note& note) {
  match_->history().add_note(note);
}

void Importing::commit_now_and_then(const Moment& reached) {
  if (std::chrono::steady_clock::now() - last_commit_ >= std::chrono::seconds(1)) {
    match_->commit();
    last_commit_ = std::chrono::steady_clock::now();
    if (request_->watch.progress) {
      request_->watch.progress(reached);
    }
  }
}

bool is_fault_of_record(const Error& error) {
  return error.kind() == ErrorKind::card_failed || error.kind() == ErrorKind::illegal_move;
}

std::string describe(const ImportProblem& problem, std::string_view record_name) {
  return fmt::format("{}:{}: game {}{}: {}", record_name, problem.line, problem.game,
                     problem.move.empty() ? "" : ", move " + problem.move, problem.cause);
}

std::filesystem::path game_of_record(std::string_view bytes, std::string_view name) {
  return bundle_folder() / "examples" / (is_sgf_record(bytes, name) ? "go" : "chess");
}

ImportReport import_record(Match& match, std::string_view bytes,
                           const std::shared_ptr<const Rulebook>& game, const Import& request) {
  require_text(bytes, request.name);
  const bool is_sgf = is_sgf_record(bytes, request.name);
  if (is_sgf ? !has_sgf_format(*game) : !has_pgn_format(*game)) {
    throw Error(ErrorKind::bad_request,
                fmt::format("the game cannot read {}", is_sgf ? "SGF" : "PGN"),
                {.advice = fmt::format("It would have to declare game.format(\"{}\", …).",
                                       is_sgf ? sgf_format : pgn_format)});
  }
  Importing importing(match, game, request);
  const std::size_t count = is_sgf ? import_sgf(importing, bytes) : import_pgn(importing, bytes);
  ImportReport& report = importing.report();
  if (!report.games.empty()) {
    match.commit();
  } else if (!report.stopped) {
    throw nothing_imported(request, count, report, is_sgf);
  }
  return std::move(report);
}

}  // namespace elsewhen
