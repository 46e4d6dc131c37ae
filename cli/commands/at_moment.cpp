#include "at_moment.h"

#include "elsewhen/error.h"

namespace elsewhen::cli {

Moment after_set_up(const Match& match, const Moment& at) {
  const Tick set_up = match.history().moves(at.branch, Turn(0)).front().last_tick;
  return at.time() < Time{Turn(0), set_up} ? Moment{at.branch, Turn(0), set_up} : at;
}

Look look_at(Match& match, const Moment& at) {
  try {
    return Look(match.rules_at(at)->look());
  } catch (const Error& error) {
    if (!is_fault_of_game(error)) {
      throw;
    }
    return {};
  }
}

}  // namespace elsewhen::cli
