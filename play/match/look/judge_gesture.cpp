#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"
#include "elsewhen/workbench.h"

#include "gestures.h"
#include "guises.h"

namespace elsewhen {
namespace {

/// One attempt on the board, before a referee who awaits a decision.
class Attempt {
public:
  Attempt(Referee& referee, std::optional<EntityId> piece, EntityId target)
      : referee_(&referee),
        sheet_(read_look(referee.rulebook().look())),
        offers_(referee.offers()),
        piece_(std::move(piece)),
        target_(std::move(target)) {}

  Verdict judge() {
    Verdict verdict = by_choices();
    if (verdict.decision) {
      return verdict;
    }
    const EntityId mover = player_to_move(world()).value();
    const auto owner =
        piece_ ? entity_in(world(), world().get(*piece_, keys::owner)) : std::nullopt;
    if (owner && owner != mover && std::ranges::count(players_of(world()), *owner) > 0) {
      return {.reason = "it is the move of " + mover.str()};
    }
    if (verdict.prereq.empty() && piece_ && is_at(*piece_, target_)) {
      return {.reason = "it is there already"};
    }
    if (verdict.prereq.empty()) {
      verdict = by_likeness();
    }
    if (verdict.prereq.empty()) {
      const std::string deed =
          piece_ ? fmt::format("takes {} to", title_of(sheet_, world(), *piece_)) : "chooses";
      verdict.reason = fmt::format("{} has no move that {} {}", mover.view(), deed,
                                   title_of(sheet_, world(), target_));
    }
    return verdict;
  }

private:
  const World& world() const { return referee_->world(); }

  bool is_at(const EntityId& thing, const EntityId& place) const {
    return world().get(thing, keys::location) == Value(place);
  }

  bool is_made_so(const Decision& decision) const {
    const Gesture gesture = gesture_of(sheet_, world(), decision);
    return gesture.piece == piece_ &&
           std::ranges::any_of(gesture.targets, [this](const EntityId& target) {
             return target == target_ || is_at(target_, target) || is_at(target, target_);
           });
  }

  /// Among the choices that the moves do offer: one that is legal, or else the first refusal.
  Verdict by_choices() {
    Verdict refusal;
    for (const auto& [move, choices, in_steps] : offers_) {
      for (const Value& choice : choices) {
        if (!is_made_so({move, choice})) {
          continue;
        }
        Verdict verdict = referee_->weigh({move, choice});
        if (verdict.decision) {
          return verdict;
        }
        if (refusal.prereq.empty()) {
          refusal = std::move(verdict);
        }
      }
    }
    return refusal;
  }

  /// What the prereqs would say if a move offered it.
  Verdict by_likeness() {
    for (const auto& [move, choices, in_steps] : offers_) {
      const auto choice = choice_for(sheet_, world(), move, choices, piece_, target_);
      try {
        if (Verdict verdict = choice ? referee_->weigh({move, *choice}) : Verdict{};
            !verdict.prereq.empty()) {
          return verdict;
        }
      } catch (const Error& error) {
        // A prereq need only cope with the choices that its move offers.
        if (error.kind() != ErrorKind::card_failed) {
          throw;
        }
        if (is_runaway(error)) {
          break;
        }
      }
    }
    return {};
  }

  Referee* referee_;
  LookSheet sheet_;
  std::vector<Referee::Offer> offers_;
  std::optional<EntityId> piece_;
  EntityId target_;
};

}  // namespace

Verdict judge_gesture(Match& match, const Moment& at, const std::optional<EntityId>& piece,
                      const EntityId& target) {
  Draft draft(match, at, {});
  Referee& referee = draft.referee();
  if (!referee.open()) {
    return referee.judge("");
  }
  Verdict verdict;
  referee.look_as_mover([&] {
    for (const EntityId& entity : {piece.value_or(target), target}) {
      if (!referee.world().exists(entity)) {
        verdict.reason = fmt::format("'{}' does not exist when the move is made", entity.view());
        return;
      }
    }
    verdict = Attempt(referee, piece, target).judge();
  });
  return verdict;
}

}  // namespace elsewhen
