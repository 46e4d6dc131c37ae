#include "match_flags.h"

#include <algorithm>

#include "elsewhen/branch_names.h"
#include "elsewhen/draft.h"
#include "elsewhen/standings.h"

#include "game_flags.h"

namespace elsewhen::cli {
namespace {

/// Whether a card's failure in this match could tell a viewer something hidden.
bool has_secrets(Match& match) {
  return std::ranges::any_of(match.history().branches(), [&match](const Branch& branch) {
    return Draft(match, branch.tip_moment(), {}).referee().has_facades();
  });
}

}  // namespace

Match open_match(const Arguments& arguments, Console& console, Access access) {
  return Match::open(arguments.text("FILE"), access, host_from(arguments, console));
}

Moment moment_from(const Arguments& arguments, const Match& match) {
  return match.find(arguments.text("--at", "main"));
}

Moment moment_from(const Arguments& arguments, const Outlook& outlook) {
  return outlook.find(arguments.text("--at", "main"));
}

bool names_whole_branch(const Arguments& arguments, const Match& match) {
  return match.history().find_branch(arguments.text("--at", "main")).has_value();
}

Exit with_outlook(const Arguments& arguments, Console& console, Access access,
                  const std::function<Exit(const Outlook&)>& work) {
  Match match = open_match(arguments, console, access);
  if (!arguments.has("--as")) {
    return work(Outlook(match));
  }
  try {
    return work(Outlook(match, EntityId(arguments.text("--as"))));
  } catch (const Error& error) {
    const bool is_of_a_card =
        error.kind() == ErrorKind::card_failed || error.kind() == ErrorKind::hidden_state;
    if (!is_of_a_card || !has_secrets(match)) {
      throw;
    }
    throw Error(error.kind(), "a card failed, and nothing was changed",
                {.advice = "Its message may tell a secret, so it is shown only without --as."});
  }
}

Moment players_moment_from(const Arguments& arguments, const Outlook& outlook) {
  Match& match = outlook.match();
  if (const std::optional<EntityId>& player = outlook.viewer()) {
    const std::string at = arguments.text("--at", "main");
    require_player(match.world_at(match.find(without_turn(at))), *player);
  }
  return moment_from(arguments, outlook);
}

}  // namespace elsewhen::cli
