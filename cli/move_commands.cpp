#include <fmt/core.h>

#include "elsewhen/standings.h"

#include "flags.h"
#include "shapes.h"
#include "wording.h"

/// `moves` and `play`.

namespace elsewhen::cli {
namespace {

Exit judge_move(Match& match, const Moment& at, const std::string& move,
                const std::optional<EntityId>& as, Console& console) {
  const std::optional<EntityId> mover = as ? match.moves(at).player : std::nullopt;
  const Verdict verdict =
      mover && mover != as ? Verdict{.reason = fmt::format("it is the move of {}", mover->view())}
                           : match.judge(at, move);
  const bool legal = verdict.decision.has_value();
  console.print(Line(fmt::format("'{}' is ", move))
                    .add(legal ? "legal" : "not legal", legal ? styles::good : styles::bad)
                    .add(legal ? "" : ": " + verdict.reason));
  console.document({{"at", moment_json(match, at)},
                    {"move", move},
                    {"legal", legal},
                    {"prereq", Json::text_or_null(verdict.prereq.view())},
                    {"reason", Json::text_or_null(verdict.reason)}});
  return legal ? Exit::done : Exit::no;
}

Exit moves(const Arguments& arguments, Console& console) {
  Match match = open_match(arguments, console, Access::read);
  const Moment at = moment_from(arguments, match);
  const std::optional<EntityId> as = player_from(arguments, match, at);
  if (arguments.has("--why")) {
    return judge_move(match, at, arguments.text("--why"), as, console);
  }

  Match::Offer offer = match.moves(at);
  if (!offer.player) {
    const bool has_players = !players_of(match.world_at(after_set_up(match, at))).empty();
    console.tell(has_players ? "No moves: the match has finished."
                             : "No moves: the game has no players.");
  } else if (as && as != offer.player) {
    console.tell(fmt::format("No moves: it is the move of {}.", offer.player->view()));
    offer.moves.clear();
  }
  for (const LegalMove& move : offer.moves) {
    console.print(move.notation);
  }
  console.document(
      {{"at", moment_json(match, at)},
       {"to_move", name_json(offer.player)},
       {"moves", Json::array(offer.moves, [](const LegalMove& move) { return move.notation; })}});
  return Exit::done;
}

Exit play(const Arguments& arguments, Console& console) {
  Match match = open_match(arguments, console, Access::write);
  const Moment from = moment_from(arguments, match);
  const std::vector<std::string> notations = arguments.all("MOVE");
  const Outcome outcome =
      match.play(from, notations, {player_from(arguments, match, from), arguments.text("--name")});

  print_departure(console, match, from, outcome);
  const std::string played =
      notations.size() == 1 ? notations.front() : count_of(notations.size(), "move");
  if (outcome.followed) {
    console.print(Line("Followed the branch ")
                      .add(match.history().branch(outcome.end.branch).label.name, styles::name)
                      .add(fmt::format(", which has played {} already, to ",
                                       notations.size() == 1 ? played : "these moves"))
                      .append(moment_line(match, outcome.end))
                      .add("."));
  } else {
    if (!outcome.forked && outcome.end.branch != from.branch) {
      console.print(Line("Followed the branch ")
                        .add(match.history().branch(outcome.end.branch).label.name, styles::name)
                        .add(" to its tip."));
    }
    console.print(Line(fmt::format("Played {} to ", played))
                      .append(moment_line(match, outcome.end))
                      .add("."));
  }
  print_status(console, match.world_at(outcome.end));
  console.document(outcome_fields(match, outcome));
  return Exit::done;
}

}  // namespace

Command moves_command() {
  return {.name = "moves",
          .summary = "list the legal moves, or say what forbids one",
          .forms = {"FILE [--at MOMENT] [--as PLAYER] [--why MOVE]"},
          .details = "Prints one move a line, as 'play' takes them.",
          .operands = {{"FILE"}},
          .flags = {at_flag,
                    {"--as", "PLAYER", "only this player's: none unless it is their move"},
                    {"--why", "MOVE", "judge one move; exits with 1 if it is forbidden"}},
          .runs_cards = true,
          .examples = {"match.db --at main@4", "match.db --why Ke2"},
          .perform = moves};
}

Command play_command() {
  return {.name = "play",
          .summary = "make moves, by their notation",
          .forms = {"FILE MOVE... [--at MOMENT] [--as PLAYER] [--name BRANCH]"},
          .details =
              "Makes all of the moves, or none. In the past it follows a branch that has made\n"
              "the same moves, and forks where none has.\n"
              "For moves that start with a dash, put the options first, then --, then the moves.",
          .operands = {{"FILE"}, {"MOVE", Operand::Count::one_or_more}},
          .flags = {at_flag,
                    {"--as", "PLAYER", "refuse any move that is not this player's"},
                    name_flag},
          .runs_cards = true,
          .examples = {"match.db e4 e5 Nf3", "match.db c5 --at main@1 --name sicilian",
                       "match.db --at main@2 -- Nf3 -- Nxe5"},
          .perform = play};
}

}  // namespace elsewhen::cli
