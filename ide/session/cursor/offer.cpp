#include "ide/offer.h"

#include <algorithm>

#include "elsewhen/draft.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

namespace elsewhen::ide {
namespace {

bool is_bookkeeping(const EntityId& entity, const Key& key) {
  return entity == world_entity && is_engines_key(key);
}

bool changes_the_game(std::span<const TurnRecord> drafted, Turn turn) {
  return !drafted.empty() && drafted.back().turn == turn &&
         std::ranges::any_of(drafted.back().changes, [](const Change& change) {
           return !is_bookkeeping(change.entity, change.key);
         });
}

void add_choice(Offer& offer, Referee& referee, const Decision& decision) {
  Verdict verdict = referee.weigh(decision);
  if (verdict.decision) {
    offer.moves.push_back({decision, referee.notation(decision), std::move(verdict.cost)});
  } else if (decision.choice.is_nil()) {
    offer.refusals.push_back({decision.move, std::move(verdict)});
  }
}

void add_opening(Offer& offer, Referee& referee, const Text& move) {
  std::optional<StepOffer> step = referee.next_step({move});
  if (!step) {
    add_choice(offer, referee, {move, Value::map({})});
    return;
  }
  Verdict verdict;
  // To find that no list of many picks is legal, every one of them would have to be tried.
  constexpr std::size_t most_to_combine = 10;
  if (step->count && step->picks.size() <= most_to_combine) {
    verdict = referee.judge_beginning(referee.notation({move}));
  } else if (step->count || std::ranges::any_of(step->picks, [](const Pick& pick) {
               return pick.verdict.decision.has_value();
             })) {
    verdict.decision = {move};
  }
  offer.openings.push_back({move, std::move(*step), std::move(verdict)});
}

bool has_steps_or_costs(const Rulebook& rulebook) {
  return std::ranges::any_of(rulebook.rules(), [&](const RuleDeclaration& rule) {
    const MoveForm* form = rulebook.find_move(rule.name);
    return form != nullptr && form->listed &&
           (!form->steps.empty() || form->cost || !form->fixed_cost.is_nil());
  });
}

void add_moves(Offer& offer, Referee& referee) {
  if (offer.question || !has_steps_or_costs(referee.rulebook())) {
    offer.moves = list_moves(referee);
    return;
  }
  for (const auto& [move, choices, in_steps] : referee.offers()) {
    if (in_steps) {
      add_opening(offer, referee, move);
    }
    for (const Value& choice : choices) {
      add_choice(offer, referee, {move, choice});
    }
  }
}

/// It is empty if the viewer does not exist.
std::shared_ptr<const World> seen_by(Referee& referee, const EntityId& viewer) {
  auto seen = std::make_shared<World>();
  if (referee.world().exists(viewer)) {
    referee.look_as(viewer, [&] { *seen = referee.world(); });
  }
  return seen;
}

bool has_news(const World& world, const World& other) {
  bool found = false;
  world.for_each([&](const EntityId& entity, const Stat& stat) {
    found |= !is_bookkeeping(entity, stat.key) && other.get(entity, stat.key) != stat.value;
  });
  return found;
}

/// Opens the turn, and fills in all that does not depend on who decides.
Offer open_turn(Match& match, Referee& referee, const std::optional<EntityId>& viewer) {
  const bool is_between_turns = referee.is_turn_over();
  const auto before = viewer && is_between_turns ? seen_by(referee, *viewer) : nullptr;
  const bool is_open = referee.open();
  Offer offer{.turn = referee.turn(), .has_facades = referee.has_facades()};
  if (!is_open) {
    return offer;
  }
  offer.players = players_to_move(referee.world());
  if (viewer) {
    const std::shared_ptr<const World> seen = seen_by(referee, *viewer);
    offer.question = open_question(*seen);
    if (before && (has_news(*seen, *before) || has_news(*before, *seen))) {
      offer.preview = seen;
    }
  } else if (is_between_turns && changes_the_game(match.timeline().drafted_turns(), offer.turn)) {
    offer.preview = std::make_shared<const World>(referee.world());
  }
  return offer;
}

/// Without `due`, it gives up if several may decide, as some may have a sealed move on hold.
Offer draft_offer(Match& match, const Moment& at, const std::optional<EntityId>& viewer,
                  const std::vector<EntityId>& due) {
  Draft draft(match, at, {});
  Referee& referee = draft.referee();
  Offer offer = open_turn(match, referee, viewer);
  if (offer.players.empty() || (offer.players.size() > 1 && due.empty())) {
    return offer;
  }
  if (!due.empty()) {
    offer.players = due;
  }
  offer.may_decide = !viewer || std::ranges::count(offer.players, *viewer) > 0;
  const EntityId player = viewer && offer.may_decide ? *viewer : offer.players.front();
  offer.player = player;
  if (offer.may_decide) {
    referee.attend_to(player);
    referee.look_as_mover([&] {
      offer.question = open_question(referee.world());
      add_moves(offer, referee);
    });
  }
  return offer;
}

}  // namespace

Offer offer_at(Match& match, const Moment& at, const std::optional<EntityId>& viewer) {
  Offer offer = draft_offer(match, at, viewer, {});
  if (!offer.player && !offer.players.empty()) {
    offer = draft_offer(match, at, viewer, match.moves(at, 0).players);
  }
  offer.why_not = match.why_not_from(at);
  return offer;
}

Offer guests_offer_at(Match& copy, const Moment& at, const std::optional<EntityId>& viewer,
                      const std::vector<EntityId>& due) {
  const bool is_present = copy.history().branch(at.branch).tip_moment() == at;
  if (is_present && viewer && std::ranges::count(due, *viewer) > 0) {
    return draft_offer(copy, at, viewer, due);
  }
  const World& world = copy.world_at(at);
  Offer offer{.turn = at.turn,
              .players = is_present && !due.empty() ? due : players_to_move(world),
              .question = open_question(world)};
  if (!has_finished(world) && !offer.players.empty()) {
    offer.player = offer.players.front();
  }
  if (!is_present && viewer && !due.empty()) {
    offer.why_not = "a hosted match is played only in the present";
  }
  return offer;
}

}  // namespace elsewhen::ide
