#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/engine_cards.h"
#include "elsewhen/forfeit.h"
#include "elsewhen/referee.h"
#include "elsewhen/scene.h"
#include "elsewhen/secrets.h"
#include "elsewhen/standings.h"

#include "firing/firing.h"
#include "moves/move_finder.h"
#include "state/charges.h"
#include "state/result.h"

/// The four kinds of decision: a move, a sealed move, an answer and a forfeit.

namespace elsewhen {
namespace {

constexpr Text revealed{"revealed"};

void answer(Referee& referee, const std::shared_ptr<const Agenda>& agenda, const EntityId& player,
            const Value& choice) {
  Step step(referee, no_name, player, answer_name);
  step.journal().begin_effect({.card = answer_name, .event = answer_name, .subject = player});
  Suspension rest = take_suspension(step.journal(), agenda);
  const Asked asked = rest.questions.at(0);
  rest.questions.erase(rest.questions.begin());
  const EntityId subject = asked.question.subject.value_or(player);
  Firing(step, asked.rule, subject, answer_name).answer(asked, choice, std::move(rest));
  step.close();
}

/// Opens the seals, once the last is in.
void reveal(Step& step, const std::shared_ptr<const Agenda>& agenda) {
  Journal& journal = step.journal();
  const std::size_t parent =
      journal.begin_effect({.card = engine_cards::reveal, .subject = world_entity});
  Firing firing(step, no_name, world_entity, no_name);
  Value::List made;
  for (const EntityId& player : players_of(journal.world())) {
    const Value sealed = journal.world().get(player, sealed_key);
    journal.write(player, sealed_key, nil);
    const Rule* rule =
        sealed.is_nil() ? nullptr : agenda->find(events::move, sealed.at("move").as_text());
    if (rule != nullptr) {
      firing.await({.agenda = agenda,
                    .rule = rule,
                    .subject = player,
                    .event = events::move,
                    .detail = sealed,
                    .parent = parent});
      made.push_back(
          Value::map({{"player", player}, {"move", rule->name}, {"choice", sealed.at("choice")}}));
    }
  }
  firing.emit(revealed, world_entity, Value::list(std::move(made)));
  firing.dispatch();
}

void seal(Referee& referee, const std::shared_ptr<const Agenda>& agenda, const EntityId& player,
          const Value& move) {
  Step step(referee, no_name, player, no_name);
  Journal& journal = step.journal();
  journal.begin_effect({.card = engine_cards::seal, .subject = player});
  journal.write(player, sealed_key, move);
  Value::List others = journal.world().turn_stats().together.as_list();
  std::erase(others, Value(player));
  journal.write(world_entity, keys::together, Value::list_or_nil(others));
  if (others.empty()) {
    reveal(step, agenda);
  }
  step.close();
}

bool is_sealing(const World& world) {
  return !world.turn_stats().together.is_nil() && world.turn_stats().next.is_nil();
}

/// The player's own questions go unanswered, and all that waited for them goes on.
void forfeit(Referee& referee, const std::shared_ptr<const Agenda>& agenda, const EntityId& player,
             const Value& reason) {
  const World& world = referee.world();
  const bool was_sealing = is_sealing(world);
  // As an answer, it leaves the turn to go on from where the question stopped it.
  const Text& event = world.turn_stats().questions.is_nil() ? no_name : answer_name;
  Step step(referee, no_name, player, event);
  Journal& journal = step.journal();
  journal.begin_effect({.card = forfeit_name, .event = event, .subject = player});
  journal.write(player, forfeited_key, reason.is_nil() ? Value(true) : reason);
  journal.write(player, sealed_key, nil);
  Suspension rest = take_suspension(journal, agenda);
  Firing firing(step, no_name, player, event);
  if (was_sealing) {
    record_drop_out(journal, {player});
  } else {
    Scene(referee, &firing, forfeit_name, player).drop_out({player});
  }
  if (!has_finished(world)) {
    firing.emit(forfeited_event, player, reason);
    firing.dispatch();
    firing.go_on(std::move(rest));
    if (was_sealing && world.turn_stats().together.is_nil()) {
      reveal(step, agenda);
    }
  }
  step.close();
}

/// The turn of a player who forfeits while others are sealing lasts until their moves are made.
void end_forfeited_turn(Journal& journal) {
  const World& world = journal.world();
  const EntityId player = player_in_turn(world).value();
  if (has_dropped_out(world, player) && !has_finished(world) &&
      world.turn_stats().together.is_nil() && world.turn_stats().next.is_nil()) {
    journal.begin_effect({.card = "end_turn", .subject = player});
    journal.write(world_entity, keys::next, first_playing_after(world, player));
  }
}

/// A decision as the actions see it, with the real things in the place of stand-ins.
struct TrueTerms {
  Value choice{};
  Value cost{};  ///< As a game declares it. Nil for a move that has no price.
};

TrueTerms true_terms(Referee& referee, const EntityId& player, const Decision& decision) {
  const MoveFinder finder(referee, player);
  TrueTerms terms{.choice = finder.unmasked(decision.choice)};
  if (finder.move_of(decision).is_priced()) {
    terms.cost = finder.unmasked(as_declared(finder.cost(decision), player));
  }
  return terms;
}

}  // namespace

std::optional<EntityId> Referee::mover() const {
  return attended_ ? attended_ : player_to_move(world());
}

void Referee::attend_to(const EntityId& player) {
  require_player(world(), player);
  const std::vector<EntityId> due = players_to_move(world());
  if (awaits_decision() && std::ranges::count(due, player) == 0) {
    std::vector<std::string> names(due.size());
    std::ranges::transform(due, names.begin(), &EntityId::str);
    const std::string_view whose =
        world().turn_stats().questions.is_nil() ? "it is the move of" : "the question is for";
    throw Error(ErrorKind::illegal_move, fmt::format("{} {}", whose, listing(names)));
  }
  attended_ = player;
}

Move Referee::make(const Decision& decision, std::string notation) {
  if (!awaits_decision()) {
    throw Error(ErrorKind::illegal_move, "no player is to move");
  }
  const EntityId player = player_to_move(world()).value();
  if (attended_ && std::exchange(attended_, std::nullopt) != player) {
    throw Error(ErrorKind::illegal_move,
                fmt::format("moves are recorded in seat order, and {} comes first", player.view()));
  }
  const std::shared_ptr<const Agenda> rules = agenda();
  const Rule* rule = rules->find(events::move, decision.move);
  // Most moves have no price and nothing to unmask, and so are spared a MoveFinder.
  const bool is_plain = rule != nullptr && !rule->flaw && !rule->is_priced &&
                        !FacadeScope::is_needed(*this, player, FacadeScope::Need::for_secrets) &&
                        world().turn_stats().questions.is_nil();
  const auto [choice, cost] = is_plain || decision.move == forfeit_move
                                  ? TrueTerms{.choice = decision.choice}
                                  : true_terms(*this, player, decision);
  ++progress_.decisions;
  if (decision.move == forfeit_move) {
    forfeit(*this, rules, player, decision.choice);
    end_forfeited_turn(*journal_);
  } else if (!world().turn_stats().questions.is_nil()) {
    answer(*this, rules, player, choice);
  } else if (!world().turn_stats().together.is_nil()) {
    seal(*this, rules, player,
         Value::map({{"move", decision.move}, {"choice", choice}, {"cost", cost}}));
    end_forfeited_turn(*journal_);
  } else {
    if (rule == nullptr) {
      throw Error(ErrorKind::card_failed,
                  fmt::format("the move '{}' exists only in a facade", decision.move.view()));
    }
    const Journal::Mark start = journal_->mark();
    Step step(*this, rule->name, player, no_name);
    Firing(step, rule->name, player, no_name).make(*rule, choice, cost);
    step.close();
    if (journal_->present().changes.size() == start.changes) {
      take_a_tick({.rule = rule->name, .card = engine_cards::no_change, .subject = player});
    }
  }
  return {.kind = MoveKind::decision,
          .player = player,
          .notation = std::move(notation),
          .choice = decision.choice};
}

}  // namespace elsewhen
