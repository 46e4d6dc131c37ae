#include "importing.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/branch_names.h"
#include "elsewhen/spelling.h"

namespace elsewhen {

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

}  // namespace elsewhen
