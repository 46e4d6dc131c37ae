#pragma once

#include <vector>

#include "answer.h"

namespace elsewhen::ide {

/// Why a rule did or did not fire on the subject in the turn of that moment. It plays the turn
/// again, so it is for a job. `game` is the one that is on show.
Answer answer_why_not(Match& match, const Moment& at, const Text& rule, const EntityId& subject,
                      const GameInfo& game);

/// The names of the rules that could run on the entity. Throws an Error for a malformed `on`.
std::vector<Text> rules_for(const World& world, const EntityId& entity);

}  // namespace elsewhen::ide
