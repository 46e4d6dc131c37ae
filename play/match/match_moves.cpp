#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/match.h"
#include "elsewhen/standings.h"

#include "held_moves.h"

/// What a Match answers about the moves at a moment.

namespace elsewhen {
namespace {

std::vector<LegalMove> write_out(Referee& referee, std::size_t most) {
  std::vector<LegalMove> moves;
  std::set<std::string> written;
  for (auto& [decision, cost] : referee.priced_moves(most)) {
    std::string notation = referee.notation(decision);
    if (!written.insert(notation).second) {
      const MoveForm* form = referee.rulebook().find_move(decision.move);
      throw Error(ErrorKind::card_failed,
                  fmt::format("two legal moves in turn {} are both written '{}'",
                              referee.turn().number, notation),
                  {.where = form != nullptr ? form->source.str() : "",
                   .advice = "Make each choice's notation unique: replay finds moves by it."});
    }
    moves.push_back({std::move(decision), std::move(notation), std::move(cost)});
  }
  return moves;
}

/// Those who may decide, and have no sealed move waiting.
std::vector<EntityId> yet_to_choose(History& history, const Draft& draft, const World& world) {
  std::vector<EntityId> players = players_to_move(world);
  if (players.size() > 1) {
    const HeldMoves held(history, draft.outcome().start);
    std::erase_if(players, [&held](const EntityId& each) { return held.has(each); });
  }
  return players;
}

}  // namespace

std::vector<LegalMove> list_moves(Referee& referee, std::size_t most) {
  std::vector<LegalMove> moves;
  referee.look_as_mover([&] { moves = write_out(referee, most); });
  return moves;
}

LegalMove ask_for_move(Referee& referee, const Chooser& chooser) {
  const std::optional<Decision> decision = chooser(referee);
  if (!decision) {
    throw Error(ErrorKind::card_failed,
                fmt::format("{} has no legal move in turn {}, and the match has no result",
                            player_to_move(referee.world()).value().view(), referee.turn().number),
                {.advice = "Give the game a move that passes, or finish the match in this case."});
  }
  std::string notation = referee.notation(*decision);
  Verdict verdict = referee.judge(notation);
  if (verdict.decision != decision) {
    list_moves(referee);  // Says so if two moves are written alike.
    throw Error(ErrorKind::card_failed,
                fmt::format("the chosen move '{}' is not understood by its own notation: {}",
                            notation, verdict.decision ? "it reads as another" : verdict.reason),
                {.where = rule_entity(decision->move).str()});
  }
  return {*decision, std::move(notation), std::move(verdict.cost)};
}

Match::Offer Match::moves(const Moment& at, std::size_t most, const std::optional<EntityId>& as) {
  Draft draft(*this, at, {});
  Referee& referee = draft.referee();
  if (as) {
    require_player(referee.world(), *as);
  }
  if (!referee.open()) {
    return {.turn = referee.turn()};
  }
  Offer offer{.player = player_to_move(referee.world()),
              .turn = referee.turn(),
              .players = yet_to_choose(*history_, draft, referee.world())};
  if (as && std::ranges::count(offer.players, *as) == 0) {
    return offer;
  }
  offer.player = as.value_or(offer.player.value());
  referee.attend_to(*offer.player);
  referee.look_as_mover([&] {
    offer.question = open_question(referee.world());
    offer.moves = write_out(referee, most + 1);
  });
  offer.has_more = offer.moves.size() > most;
  if (offer.has_more) {
    offer.moves.pop_back();
  }
  return offer;
}

Verdict Match::judge(const Moment& at, std::string_view notation,
                     const std::optional<EntityId>& as) {
  Draft draft(*this, at, {});
  Referee& referee = draft.referee();
  referee.open();
  try {
    if (as) {
      referee.attend_to(*as);
    }
  } catch (const Error& refusal) {
    if (refusal.kind() != ErrorKind::illegal_move) {
      throw;
    }
    return {.reason = refusal.cause()};
  }
  return referee.judge(notation);
}

std::string Match::why_not_from(const Moment& at) {
  Draft draft(*this, at, {});
  const Referee& referee = draft.referee();
  const Rewinding limit = referee.rulebook().rewinding();
  if (limit == Rewinding::free || timeline_->is_at_tip()) {
    return "";
  }
  if (limit == Rewinding::checkpoints) {
    const bool is_checkpoint =
        referee.is_turn_over() &&
        (referee.turn() == Turn(0) ||
         referee.world().get(world_entity, checkpoint_key) == Value(referee.turn().number));
    return is_checkpoint ? "" : "this game lets players go back only to a checkpoint";
  }
  const Moment tip = history_->branch(at.branch).tip_moment();
  const auto ended = history_->last_change(tip, world_entity, keys::over);
  return ended ? "" : "this game lets players go back only once the match has finished";
}

}  // namespace elsewhen
