#include <utility>

#include <fmt/core.h>

#include "elsewhen/balance.h"
#include "elsewhen/branch_names.h"
#include "elsewhen/error.h"

#include "table.h"

namespace elsewhen {
namespace {

/// Makes the moves that were kept, and leaves any after them to the bots.
Chooser repeating(const std::vector<MatchResult::Move>& moves, std::function<Chooser()> seat_bots) {
  return [&moves, seat_bots = std::move(seat_bots), bots = Chooser(),
          next = std::size_t{0}](Referee& referee) mutable {
    if (next < moves.size()) {
      if (const Verdict kept = referee.judge(moves[next++].notation); kept.decision) {
        return kept.decision;
      }
    }
    if (!bots) {
      bots = seat_bots();
    }
    return bots(referee);
  };
}

/// Commands and the IDE start at `main`, though a position may have lain on another branch.
void make_main(Match& match, BranchId branch) {
  const std::optional<BranchId> main = match.history().find_branch("main");
  if (main == branch) {
    return;
  }
  if (main) {
    match.relabel(*main, {free_branch_name(match.history(), "before")});
  }
  match.relabel(branch, {"main"});
}

}  // namespace

OpenedMatch open_studied_match(const ResultsFile& results, std::int64_t number,
                               const std::filesystem::path& file, bool replace,
                               const GameHost& host) {
  const Study& study = results.study();
  const std::optional<MatchResult> result = results.find(number);
  if (!result) {
    throw Error(ErrorKind::bad_request, fmt::format("there is no match {}", number),
                {.where = results.path().string(),
                 .advice = "The views matches and failures list those that there are."});
  }
  Seating seating{.host = host, .threads = 1};
  seating.host.budgets = study.budgets;
  const auto position =
      study.position ? std::make_unique<lab::PositionFile>(*study.position) : nullptr;
  lab::Table table(study, position.get(), seating);
  const lab::Fixture fixture = lab::Schedule(study).fixture(number);

  Match match = Match::create(file, replace, seating.host);
  const Moment start = table.begin(match, fixture);
  OpenedMatch opened;
  try {
    const Chooser players = repeating(result->moves, [&] { return table.players(fixture); });
    const Outcome outcome = match.run(
        start, {.turns = study.turns, .players = players, .watch = {{}, host.should_stop}});
    if (outcome.stopped) {
      throw Error(ErrorKind::stopped, "the match was stopped before its end");
    }
  } catch (const Error& error) {
    if (is_interruption(error)) {
      throw;
    }
    opened.failure = error;
  }
  make_main(match, start.branch);
  const Moment end = match.history().branch(start.branch).tip_moment();
  opened.end = match.name(end);
  opened.is_faithful = result->ending == Ending::failed
                           ? opened.failure.has_value()
                           : match.world_at(end).hash() == result->hash;
  return opened;
}

}  // namespace elsewhen
