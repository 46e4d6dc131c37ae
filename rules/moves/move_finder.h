#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/referee.h"

#include "facades/facade_scope.h"
#include "move_rule.h"

namespace elsewhen {

/// Works out one player's moves in the world as it stands: which are legal, what they cost and how
/// they are written. While it lives, the world is what the player sees. The calls of Referee with
/// the same names have the contracts.
class MoveFinder {
public:
  /// When a random draw asks the prereqs of a move that is not in steps.
  enum class Asking : std::uint8_t { first, when_drawn };

  MoveFinder(Referee& referee, EntityId player);

  const EntityId& player() const { return player_; }
  Value unmasked(const Value& seen) const { return facade_ ? facade_->unmasked(seen) : seen; }
  /// Those whose triggers and `on` let the player make them, listed or not.
  std::vector<MoveRule> on_offer() const;
  /// Throws an Error if the game has no such move.
  MoveRule move_of(const Decision& decision) const;

  /// The listed moves, in the order of their rules and then of their choices.
  std::vector<Decision> legal() const;
  std::vector<Decision> legal(std::size_t most) const;
  void visit(std::size_t most, const std::function<void(Decision, const Cost&)>& take) const;
  std::optional<Decision> random(const Referee::Dice& dice, Asking asking) const;
  std::vector<Referee::Offer> offers() const;

  std::string notation(const Decision& decision) const;
  Cost cost(const Decision& decision) const;
  Verdict weigh(const Decision& decision) const;
  /// Whether the decision is legal, listed or not.
  bool allows(const Decision& decision) const;

  std::optional<StepOffer> next_step(const Decision& begun) const;
  Pick try_pick(const Decision& begun, const Value& value) const;

private:
  /// One try, where all moves have fixed choices and so need not be listed to draw from them.
  std::optional<Decision> draw_a_fixed_choice(const Referee::Dice& dice) const;

  Referee* referee_;
  EntityId player_;
  std::unique_ptr<FacadeScope> facade_;  ///< Null if there is nothing to hide.
  std::shared_ptr<const Agenda> agenda_;
  const std::vector<const Rule*>* rules_;  ///< The moves, or else just the answer.
};

/// Visits a move's legal choices in order, until the visit returns false. Returns false if it did.
bool visit_legal(const MoveRule& move, const VisitLegal& visit);

}  // namespace elsewhen
