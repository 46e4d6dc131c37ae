#include "move_finder.h"

#include <algorithm>
#include <utility>

#include <boost/container/small_vector.hpp>
#include <fmt/core.h>

#include "elsewhen/bulk.h"
#include "elsewhen/error.h"
#include "elsewhen/forfeit.h"

#include "move_reader.h"
#include "stepwise.h"

namespace elsewhen {
namespace {

/// A whole move, or the way into one in steps.
struct Opening {
  Opening(const Rule* of_rule, Value with, std::optional<std::size_t> for_step = std::nullopt)
      : rule(of_rule), value(std::move(with)), step(for_step) {}

  const Rule* rule;
  Value value;
  std::optional<std::size_t> step;  ///< Set if the value is a pick for that step.
};

using Openings = boost::container::small_vector<Opening, 32>;

/// Adds up the choices that are kept. Each move may offer as many as one card can make.
class ChoiceTally {
public:
  void count(const MoveRule& move, const Value& choice) {
    bytes_ += sizeof(Opening) + bulk_of(choice);
    if (bytes_ > move.budgets().memory) [[unlikely]] {
      refuse(move);
    }
  }

private:
  [[noreturn]] static void refuse(const MoveRule& move) {
    throw Error(ErrorKind::card_failed,
                fmt::format("the choices of the moves take more than {} bytes of memory",
                            move.budgets().memory),
                over_budget("Offer fewer", move.form().source.str()));
  }

  std::size_t bytes_ = 0;
};

void add_first_picks(Openings& openings, const MoveRule& move, ChoiceTally& tally) {
  const Stepwise steps(move);
  const std::optional<Stepwise::Menu> menu = steps.menu(steps.start());
  if (!menu || menu->count) {
    openings.emplace_back(&move.rule(), nil);
    return;
  }
  for (const Value& pick : menu->choices) {
    tally.count(move, pick);
    openings.emplace_back(&move.rule(), pick, menu->step);
  }
}

std::optional<Value> complete_steps(const MoveRule& move, const Opening& opening,
                                    const Referee::Dice& dice) {
  std::optional<Value> found;
  const auto keep = [&found](const Value& choice, const Cost&) {
    found = choice;
    return false;
  };
  Stepwise steps(move);
  if (opening.step) {
    steps.visit_legal(steps.start(), *opening.step, opening.value, keep, &dice);
  } else {
    steps.visit_legal(steps.start(), keep, &dice);
  }
  return found;
}

/// As visit_legal(), for a move that is not in steps.
template <typename Visit>
bool visit_legal_choices(const MoveRule& move, const Visit& visit) {
  const Cost fixed = move.fixed_cost();
  return move.all_choices([&](const Value& choice) {
    Cost cost = fixed;
    return !move.passes(choice, cost) || visit(choice, cost);
  });
}

/// The one move of a player who is being asked.
const std::vector<const Rule*>& answering() {
  static const MoveForm form{.choices = [](const EntityId&, Scene& scene, const Value&) {
    return scene.get(world_entity, keys::questions).as_list().at(0).at("choices").as_list();
  }};
  static const Rule rule{.name = answer_name, .form = &form, .prereqs_after = {{}}};
  static const std::vector<const Rule*> rules{&rule};
  return rules;
}

bool is_being_asked(const World& world, const EntityId& player) {
  const Value& questions = world.turn_stats().questions;
  return !questions.is_nil() && questions.as_list().at(0).at("player") == Value(player);
}

}  // namespace

bool visit_legal(const MoveRule& move, const VisitLegal& visit) {
  if (move.is_in_steps()) {
    Stepwise steps(move);
    return steps.visit_legal(steps.start(), visit);
  }
  return visit_legal_choices(move, visit);
}

MoveFinder::MoveFinder(Referee& referee, EntityId player)
    : referee_(&referee),
      player_(std::move(player)),
      facade_(FacadeScope::is_needed(referee, player_, FacadeScope::Need::for_secrets)
                  ? std::make_unique<FacadeScope>(referee, player_, FacadeScope::Need::for_secrets)
                  : nullptr),
      agenda_(referee.agenda()),
      rules_(is_being_asked(referee.world(), player_) ? &answering()
                                                      : &agenda_->woken_by(events::move)) {}

std::vector<MoveRule> MoveFinder::on_offer() const {
  std::vector<MoveRule> moves;
  for (const Rule* rule : *rules_) {
    if (const MoveRule move(*referee_, *rule, player_); move.is_on_offer()) {
      moves.push_back(move);
    }
  }
  return moves;
}

MoveRule MoveFinder::move_of(const Decision& decision) const {
  if (const auto found = std::ranges::find(*rules_, decision.move, &Rule::name);
      found != rules_->end()) {
    const Rule* rule = *found;
    if (rule->flaw) {
      throw Error(*rule->flaw);
    }
    return {*referee_, *rule, player_};
  }
  std::vector<std::string> known;
  for (const Rule* rule : *rules_) {
    known.push_back(rule->name.str());
  }
  throw unknown_name("move", decision.move.str(), known);
}

std::vector<Decision> MoveFinder::legal() const {
  std::vector<Decision> found = legal(Referee::most_listed + 1);
  if (found.size() > Referee::most_listed) {
    throw Error(ErrorKind::card_failed,
                fmt::format("{} has more than {} legal moves, which are too many to list",
                            player_.view(), Referee::most_listed),
                {move_of(found.back()).form().source.str(), "Go through the move's steps."});
  }
  return found;
}

std::vector<Decision> MoveFinder::legal(std::size_t most) const {
  std::vector<Decision> found;
  visit(most, [&found](Decision decision, const Cost&) { found.push_back(std::move(decision)); });
  return found;
}

void MoveFinder::visit(std::size_t most,
                       const std::function<void(Decision, const Cost&)>& take) const {
  ChoiceTally tally;
  for (const Rule* rule : *rules_) {
    const MoveRule move(*referee_, *rule, player_);
    if (most > 0 && rule->form->listed && move.is_on_offer()) {
      visit_legal(move, [&](const Value& choice, const Cost& cost) {
        tally.count(move, choice);
        take({rule->name, choice}, cost);
        return --most > 0;
      });
    }
  }
}

std::optional<Decision> MoveFinder::draw_a_fixed_choice(const Referee::Dice& dice) const {
  std::size_t count = 0;
  for (const Rule* rule : *rules_) {
    if (rule->form->fixed_choices.empty()) {
      return std::nullopt;
    }
    count += rule->form->fixed_choices.size();
  }
  std::size_t drawn = count > 0 ? dice(count) : 0;
  for (const Rule* rule : *rules_) {
    const std::vector<Value>& choices = rule->form->fixed_choices;
    if (drawn < choices.size()) {
      const MoveRule move(*referee_, *rule, player_);
      if (move.is_on_offer() && rule->form->listed && move.passes(choices[drawn])) {
        return Decision{rule->name, choices[drawn]};
      }
      break;
    }
    drawn -= choices.size();
  }
  return std::nullopt;
}

std::optional<Decision> MoveFinder::random(const Referee::Dice& dice, Asking asking) const {
  if (asking == Asking::when_drawn) {
    if (std::optional<Decision> lucky = draw_a_fixed_choice(dice)) {
      return lucky;
    }
  }
  Openings openings;
  ChoiceTally tally;
  for (const Rule* rule : *rules_) {
    const MoveRule move(*referee_, *rule, player_);
    const auto add = [&](const Value& choice, const auto&... /*cost*/) {
      tally.count(move, choice);
      openings.emplace_back(rule, choice);
      return true;
    };
    if (!move.is_on_offer() || !rule->form->listed) {
      continue;
    }
    if (move.is_in_steps()) {
      add_first_picks(openings, move, tally);
    } else if (asking == Asking::first) {
      visit_legal_choices(move, add);
    } else {
      move.all_choices(add);
    }
  }
  while (!openings.empty()) {
    Opening& drawn = openings[dice(openings.size())];
    const MoveRule move(*referee_, *drawn.rule, player_);
    if (move.is_in_steps()) {
      if (std::optional<Value> choice = complete_steps(move, drawn, dice)) {
        return Decision{drawn.rule->name, std::move(*choice)};
      }
    } else if (asking == Asking::first || move.passes(drawn.value)) {
      return Decision{drawn.rule->name, std::move(drawn.value)};
    }
    std::swap(drawn, openings.back());
    openings.pop_back();
  }
  return std::nullopt;
}

std::vector<Referee::Offer> MoveFinder::offers() const {
  std::vector<Referee::Offer> found;
  ChoiceTally tally;
  for (const MoveRule& move : on_offer()) {
    if (move.form().listed) {
      found.push_back({move.rule().name, move.is_in_steps() ? std::vector<Value>{} : move.choices(),
                       move.is_in_steps()});
      for (const Value& choice : found.back().choices) {
        tally.count(move, choice);
      }
    }
  }
  return found;
}

std::string MoveFinder::notation(const Decision& decision) const {
  if (decision.move == forfeit_move) {
    const bool word_will_do =
        decision.choice.is_nil() && read_move(*this, forfeit_name.view()).decision == decision;
    return word_will_do ? forfeit_name.str() : write_forfeit(decision.choice);
  }
  const MoveRule move = move_of(decision);
  const Stepwise steps(move);
  // A game's own function can only be expected to write a whole choice.
  if (move.form().notation && !(move.is_in_steps() && steps.menu(steps.retrace(decision.choice)))) {
    return move.call("notation of the move", move.form().notation, decision.choice);
  }
  if (move.is_in_steps() || decision.choice.is_nil()) {
    return steps.notation(decision.choice);
  }
  return fmt::format("{} {}", move.verb(), to_label(decision.choice));
}

Cost MoveFinder::cost(const Decision& decision) const {
  if (decision.move == forfeit_move) {
    return {};
  }
  const MoveRule move = move_of(decision);
  if (!move.is_priced()) {
    return {};
  }
  const Stepwise steps(move);
  Stepwise::Trail trail = steps.retrace(decision.choice);
  if (move.form().cost && !steps.menu(trail)) {
    move.add_cost(trail.cost, move.form().cost, decision.choice);
  }
  return std::move(trail.cost);
}

Verdict MoveFinder::weigh(const Decision& decision) const {
  if (decision.move == forfeit_move) {
    return {.decision = decision};
  }
  return Stepwise(move_of(decision)).weigh(decision.choice);
}

bool MoveFinder::allows(const Decision& decision) const {
  if (decision.move == forfeit_move) {
    return true;
  }
  const MoveRule move = move_of(decision);
  if (!move.is_on_offer()) {
    return false;
  }
  return move.is_in_steps() ? Stepwise(move).allows(decision.choice)
                            : std::ranges::count(move.choices(), decision.choice) > 0 &&
                                  move.passes(decision.choice);
}

std::optional<StepOffer> MoveFinder::next_step(const Decision& begun) const {
  if (begun.move == forfeit_move) {
    return std::nullopt;
  }
  Stepwise steps(move_of(begun));
  return steps.offer(steps.retrace(begun.choice));
}

Pick MoveFinder::try_pick(const Decision& begun, const Value& value) const {
  Stepwise steps(move_of(begun));
  const Stepwise::Trail trail = steps.retrace(begun.choice);
  const std::optional<Stepwise::Menu> menu = steps.menu(trail);
  if (!menu) {
    return {value, to_label(value), {.reason = "the move is whole already"}};
  }
  return steps.try_pick(trail, *menu, value);
}

}  // namespace elsewhen
