#pragma once

#include <memory>
#include <optional>
#include <string>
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

  /// The viewer if they may decide, or else the first who may. None if the match has finished.
  std::optional<EntityId> player{};
  Turn turn{};
  std::vector<LegalMove> moves{};
  std::vector<Opening> openings{};
  std::vector<Refusal> refusals{};
  /// The world that the player will move in, if the opening of their turn is not recorded yet and
  /// changes more than whose go it is. Otherwise null. It is as the viewer sees it.
  std::shared_ptr<const World> preview{};
  /// All who may decide now, in seat order. There are several while moves are being sealed.
  std::vector<EntityId> players{};
  /// False if the viewer is not among them. There are no moves then.
  bool may_decide = false;
  /// The open question. To a viewer who is not being asked, it has only its player.
  std::optional<Question> question{};
  /// Whether the game has facades or piles, and so something to hide.
  bool has_facades = false;
  /// Why the game lets no player move from this moment. Empty if it does.
  std::string why_not{};
};

/// It runs cards, so it belongs in a job.
Offer offer_at(Match& match, const Moment& at, const std::optional<EntityId>& viewer = {});
/// The same in a copy of a hosted match, where it is the host that says who is `due` to decide.
Offer guests_offer_at(Match& copy, const Moment& at, const std::optional<EntityId>& viewer,
                      const std::vector<EntityId>& due);

}  // namespace elsewhen::ide
