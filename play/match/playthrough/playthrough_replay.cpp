#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/playthrough.h"

#include "playthrough_reader.h"
#include "playthrough_writer.h"

namespace elsewhen {
namespace {

/// Runs the world to where an edit or the end stands, or until a player must move.
void run_up_to(Referee& referee, const Cue& cue) {
  const auto can_run = [&] { return !referee.is_finished() && !referee.awaits_decision(); };
  // One that was typed by hand may have no lines for its turns.
  const Turn last_whole =
      cue.steps ? Turn(cue.turn.number - 1) : std::max(cue.turn, referee.turn());
  while (can_run() && (referee.turn() < last_whole ||
                       (referee.turn() == last_whole && !referee.is_turn_over()))) {
    referee.run_world();
  }
  if (cue.steps && can_run() && (referee.turn() < cue.turn || !referee.is_turn_over())) {
    referee.run_world(*cue.steps);
  }
}

void follow(Referee& referee, const Cue& cue) {
  if (cue.kind == Cue::Kind::decision) {
    referee.open();
    const Verdict verdict = referee.judge(cue.notation);
    if (!verdict.decision) {
      throw Error(ErrorKind::illegal_move,
                  fmt::format("'{}' is not legal: {}", cue.notation, verdict.reason));
    }
    referee.decide(*verdict.decision, referee.notation(*verdict.decision));
    return;
  }
  run_up_to(referee, cue);
  if (cue.kind == Cue::Kind::edit) {
    if (std::ranges::count(cue.edit, keys::rules, &Assignment::key) > 0) {
      throw Error(ErrorKind::bad_request, "the match went on under other rules from here",
                  {.advice = "Record one whose rules stay the same."});
    }
    referee.edit(cue.edit);
  }
}

}  // namespace

Replayed replay_playthrough(const Rulebook& game, const std::string& name, std::string_view text) {
  const PlaythroughInputs inputs = read_playthrough(name, text);
  World world;
  Journal journal(world);
  Referee referee(game, journal);
  Replayed replayed;
  std::size_t line = 1;
  try {
    referee.set_up(inputs.seed, game.choose_options(inputs.settings));
    for (const Cue& cue : inputs.cues) {
      line = cue.line;
      follow(referee, cue);
    }
  } catch (const Error& error) {
    if (is_interruption(error)) {
      throw;
    }
    replayed.obstacle.emplace(error.kind(), error.what(),
                              Error::Details{fmt::format("{}:{}", name, line)});
  }
  PlaythroughWriter writer{Look(game.look())};
  for (const TurnRecord& record : journal.turns()) {
    writer.add(record);
  }
  replayed.text = writer.finish();
  return replayed;
}

}  // namespace elsewhen
