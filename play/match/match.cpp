#include "elsewhen/match.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/branch_names.h"
#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/stats.h"
#include "elsewhen/utf8.h"

#include "held_moves.h"

namespace elsewhen {
namespace {

void check_note_text(std::string_view text) {
  if (!is_utf8(text)) {
    throw Error(ErrorKind::bad_request, "a note must be UTF-8 text");
  }
}

}  // namespace

Match Match::create(const std::filesystem::path& file, bool replace, GameHost host) {
  return {create_match_file(file, replace), std::move(host)};
}

Match Match::open(const std::filesystem::path& file, Access access, GameHost host) {
  return {open_match_file(file, access), std::move(host)};
}

Match::Match(std::unique_ptr<History> history, GameHost host)
    : history_(std::move(history)),
      timeline_(std::make_unique<Timeline>(*history_)),
      shelf_(std::make_unique<RuleShelf>(*history_, std::move(host))) {}

void Match::commit() {
  try {
    history_->commit();
  } catch (...) {
    timeline().reset();
    throw;
  }
}

Moment Match::start(const std::shared_ptr<const Rulebook>& game, const Start& start) {
  Draft draft(*this, game, start.seed, game->choose_options(start.settings), {start.branch});
  draft.keep();
  commit();
  return draft.outcome().end;
}

Moment Match::find(std::string_view moment) const {
  return parse_moment(*history_, moment);
}

BranchId Match::find_branch(std::string_view name) const {
  return require_branch(*history_, name);
}

std::string Match::name(const Moment& moment) const {
  return moment_name(*history_, moment);
}

const World& Match::world_at(const Moment& moment) {
  timeline_->seek(moment);
  return timeline_->world();
}

std::shared_ptr<const Rulebook> Match::rules_at(const Moment& moment) {
  // Early in the set-up the world does not name its rules yet.
  const Tick set_up = history_->moves(moment.branch, Turn(0)).front().last_tick;
  const Time time = std::max(moment.time(), Time{Turn(0), set_up});
  return shelf_->of(world_at({moment.branch, time.turn, time.tick}));
}

std::optional<Value> Match::ask(const Moment& at, const Text& hook, const EntityId& subject) {
  Draft draft(*this, at, {});
  const Card* card = draft.referee().rulebook().find_card(CardKind::hook, hook);
  return card != nullptr ? std::optional(draft.referee().ask(*card, subject)) : std::nullopt;
}

Outcome Match::edit(const Moment& at, const std::vector<Assignment>& edit,
                    const std::string& branch) {
  for (const auto& [entity, key, value] : edit) {
    if (entity == world_entity && (key == keys::rules || key == keys::options)) {
      throw Error(ErrorKind::bad_request, fmt::format("an edit cannot set world.{}", key.view()),
                  {.advice = "Replay from this moment with other rules or options."});
    }
  }
  Draft draft(*this, at, {branch, MadeBy::edit});
  HeldMoves held(*history_, draft.outcome().start);
  draft.referee().edit(edit);
  draft.keep();
  held.leave_at(draft.outcome().end);
  commit();
  return draft.outcome();
}

Outcome Match::fork(const Moment& at, const std::string& branch, std::optional<std::int64_t> seed) {
  Draft draft(*this, at, {.name = branch, .always_fork = true});
  if (seed && timeline_->world().get(world_entity, keys::seed) != Value(*seed)) {
    draft.referee().edit({{world_entity, keys::seed, *seed}});
  }
  draft.keep();
  commit();
  return draft.outcome();
}

void Match::relabel(BranchId branch, const BranchLabel& label) {
  if (label.name != history_->branch(branch).label.name) {
    check_branch_name(*history_, label.name);
  }
  check_note_text(label.colour);
  history_->relabel(branch, label);
  commit();
}

NoteId Match::add_note(Note note) {
  check_note_text(note.key + note.text);
  note.moment = as_recorded(*history_, note.moment);
  const NoteId id = history_->add_note(note);
  commit();
  return id;
}

void Match::rewrite_note(NoteId id, std::string_view text) {
  check_note_text(text);
  history_->rewrite_note(id, text);
  commit();
}

void Match::remove_note(NoteId id) {
  history_->remove_note(id);
  commit();
}

std::vector<Note> Match::notes(BranchId branch) const {
  std::vector<Note> seen;
  Time limit = history_->branch(branch).tip;
  for (std::optional<BranchId> holder = branch; holder;) {
    for (Note& note : history_->notes(*holder)) {
      if (note.moment.time() <= limit && note.kind != note_kinds::sealed) {
        seen.push_back(std::move(note));
      }
    }
    const std::optional<ForkPoint> fork = history_->branch(*holder).fork;
    holder = fork ? std::optional(fork->parent) : std::nullopt;
    limit = fork ? fork->time() : limit;
  }
  std::ranges::sort(seen, {},
                    [](const Note& note) { return std::pair(note.moment.time(), note.id); });
  return seen;
}

}  // namespace elsewhen
