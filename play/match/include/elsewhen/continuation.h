#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/match.h"

namespace elsewhen {

/// How a move that has been begun can go on.
struct Continuation {
  std::optional<EntityId> player{};  ///< None if the match has finished or has no players.
  Verdict verdict{};                 ///< Legal if some legal move starts so.
  /// None if the move is whole or refused. A bare verb has its first step even if it is refused,
  /// as the picks then say why.
  std::optional<StepOffer> step{};
  /// For each of the step's picks, the move with it added. Empty where a pick has no decision.
  std::vector<std::string> notations{};
};

/// `beginning` is a move's verb, and any number of its picks. `as` must be among those who may
/// decide.
Continuation continuation_of(Match& match, const Moment& at, std::string_view beginning,
                             const std::optional<EntityId>& as = std::nullopt);

}  // namespace elsewhen
