#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "elsewhen/match.h"

namespace elsewhen::ide {

/// What the player to move can do. Moves in steps are not listed, as there may be billions.
struct Offer {
  /// The first step of a move in steps.
  struct Opening {
    Text move;
    StepOffer step;
    Verdict verdict{};  ///< Whether any legal move starts so.
  };

  /// A move without a choice that is not legal.
  struct Refusal {
    Text move;
    Verdict verdict;
  };

  std::optional<EntityId> player{};  ///< None if the match has finished.
  Turn turn{};
  std::vector<LegalMove> moves{};
  std::vector<Opening> openings{};
  std::vector<Refusal> refusals{};
  /// The world that the player will move in, if the opening of their turn is not recorded yet and
  /// changes more than whose go it is. Otherwise null.
  std::shared_ptr<const World> preview{};
};

/// It runs cards, so it belongs in a job.
Offer offer_at(Match& match, const Moment& at);

}  // namespace elsewhen::ide
