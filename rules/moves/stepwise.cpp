#include "stepwise.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "elsewhen/dice.h"

#include "picks.h"

namespace elsewhen {
namespace {

StepOffer::Count count_from(const Value& given) {
  const Value::List ends = given.is(ValueType::list) ? given.as_list() : Value::List{given, given};
  const auto is_count = [](const Value& end) {
    return end.is(ValueType::integer) && end.as_integer() >= 0;
  };
  if (ends.size() != 2 || !std::ranges::all_of(ends, is_count)) {
    throw Error(ErrorKind::bad_request,
                fmt::format("a count must be a whole number of 0 or more, or a list of the least "
                            "and the most, not {}",
                            to_string(given)));
  }
  return {static_cast<std::size_t>(ends.front().as_integer()),
          static_cast<std::size_t>(ends.back().as_integer())};
}

/// What a step's functions are given before the first pick, so that they can index it.
Value or_no_picks(const Value& choice) {
  static const Value none = Value::map({});
  return choice.is_nil() ? none : choice;
}

}  // namespace

Value Stepwise::with_pick(const Value& choice, std::size_t step, const Value& pick) const {
  const Value so_far = or_no_picks(choice);
  const Value::Map& before = so_far.as_map();
  Value::Map picks;
  picks.reserve(before.size() + 1);
  picks = before;
  picks.emplace_back(this->step(step).name, pick);
  return Value::map(std::move(picks));
}

Stepwise::Trail Stepwise::retrace(const Value& choice) const {
  Trail trail = start();
  for (std::size_t index = 0; index < move_.form().steps.size(); ++index) {
    if (const Value& pick = choice.at(step(index).name); !pick.is_nil()) {
      trail.next = index + 1;
      trail.choice = with_pick(trail.choice, index, pick);
      move_.add_cost(trail.cost, step(index).cost, trail.choice);
    }
  }
  return trail;
}

std::optional<Stepwise::Menu> Stepwise::menu(const Trail& trail) const {
  const Value chosen = or_no_picks(trail.choice);
  for (std::size_t index = trail.next; index < move_.form().steps.size(); ++index) {
    const MoveStep& next = step(index);
    std::optional<std::vector<Value>> choices =
        move_.call("choices of the move", next.choices, chosen);
    if (!choices) {
      continue;
    }
    Menu menu{index, std::move(*choices)};
    if (next.count) {
      menu.count = move_.consult("count of the move", [&](Scene& scene) {
        return count_from(next.count(move_.player(), scene, chosen));
      });
    }
    return menu;
  }
  return std::nullopt;
}

const Card* Stepwise::advance(Trail& trail, std::size_t step, const Value& pick) const {
  trail.next = step + 1;
  trail.choice = with_pick(trail.choice, step, pick);
  const Card* prereq = move_.failing(move_.rule().prereqs_after[step], trail.choice);
  if (prereq == nullptr) {
    move_.add_cost(trail.cost, this->step(step).cost, trail.choice);
  }
  return prereq;
}

void Stepwise::count_try() {
  if (++tries_ > move_.budgets().step_size) {
    throw Error(ErrorKind::card_failed,
                fmt::format("more than {} ways to make the move '{}' were tried",
                            move_.budgets().step_size, move_.rule().name.view()),
                {move_.form().source.str(), "Let its steps offer fewer choices that are illegal."});
  }
}

bool Stepwise::visit_legal(Trail trail, const VisitLegal& visit, const Referee::Dice* dice) {
  if (!is_affordable(trail.cost)) {
    return true;
  }
  const std::optional<Menu> next = menu(trail);
  if (!next) {
    const Value choice = or_no_picks(trail.choice);
    return !move_.passes(choice, trail.cost) || visit(choice, trail.cost);
  }
  return visit_picks(*next, dice, [&](const Value& pick) {
    return visit_legal(trail, next->step, pick, visit, dice);
  });
}

bool Stepwise::visit_legal(Trail trail, std::size_t step, const Value& pick,
                           const VisitLegal& visit, const Referee::Dice* dice) {
  count_try();
  return advance(trail, step, pick) != nullptr || visit_legal(std::move(trail), visit, dice);
}

Verdict Stepwise::weigh(const Value& choice) const {
  Trail trail = start();
  for (std::size_t index = 0; index < move_.form().steps.size(); ++index) {
    const Value& pick = choice.at(step(index).name);
    if (const Card* prereq = pick.is_nil() ? nullptr : advance(trail, index, pick)) {
      return forbidden_by(*prereq, trail.cost);
    }
  }
  return move_.weigh(choice, trail.cost);
}

bool Stepwise::allows(const Value& choice) const {
  Trail trail = start();
  while (const std::optional<Menu> next = menu(trail)) {
    const std::optional<Value> pick = as_offered(*next, choice.at(step(next->step).name));
    if (!pick || advance(trail, next->step, *pick) != nullptr) {
      return false;
    }
  }
  return or_no_picks(trail.choice) == choice && move_.passes(choice, trail.cost);
}

Verdict Stepwise::weigh_beginning(const Trail& trail) {
  const std::optional<Menu> next = menu(trail);
  if (!next) {
    return move_.weigh(or_no_picks(trail.choice), trail.cost);
  }
  Verdict verdict = move_.at_cost(trail.choice, trail.cost);
  // Any one legal move will do, and chance finds one sooner among lists than their order does.
  const Referee::Dice dice = [draws = std::uint64_t{0}](std::size_t size) mutable {
    return Draw(0, draws++).index(size);
  };
  const auto stop_at_the_first = [](const Value&, const Cost&) { return false; };
  if (!verdict.decision || !visit_legal(trail, stop_at_the_first, &dice)) {
    return verdict;
  }
  // Every way on is shut. The first one shows why.
  Verdict refusal{.reason = "there is nothing to choose for " + describe(*next)};
  visit_picks(*next, nullptr, [&](const Value& pick) {
    refusal = try_pick(trail, *next, pick).verdict;
    return false;
  });
  if (refusal.prereq != forbidden_by_cost) {
    refusal.cost = trail.cost;
  }
  return refusal;
}

Pick Stepwise::try_pick(const Trail& trail, const Menu& menu, const Value& value) {
  const std::optional<Value> offered = as_offered(menu, value);
  if (!offered) {
    const std::string written = to_label(value);
    return {value, written, refuse_unoffered(trail, menu, value, written)};
  }
  Pick pick{*offered, label_of_pick(menu.step, *offered)};
  Trail further = trail;
  if (const Card* prereq = advance(further, menu.step, *offered)) {
    // A card in the hand shows its price even while it cannot be played.
    try {
      move_.add_cost(further.cost, step(menu.step).cost, further.choice);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::card_failed) {
        throw;
      }
    }
    pick.verdict = forbidden_by(*prereq, further.cost);
    return pick;
  }
  pick.verdict = weigh_beginning(further);
  pick.completes = pick.verdict.decision && !this->menu(further);
  return pick;
}

std::optional<StepOffer> Stepwise::offer(const Trail& trail) {
  const std::optional<Menu> next = menu(trail);
  if (!next) {
    return std::nullopt;
  }
  StepOffer offer{step(next->step).name, step(next->step).text, next->count};
  for (const Value& choice : next->choices) {
    offer.picks.push_back(next->count ? Pick{choice, label(next->step, choice)}
                                      : try_pick(trail, *next, choice));
  }
  return offer;
}

Verdict Stepwise::refuse_unoffered(const Trail& trail, const Menu& menu, const Value& pick,
                                   const std::string& written) const {
  // A prereq's no to a pick of quite another sort would be chance, and explain nothing.
  const auto is_of_a_sort = [&menu](const Value& item) {
    return menu.choices.empty() ? item.is(ValueType::entity)
                                : item.type() == menu.choices.front().type();
  };
  if (menu.count ? pick.is(ValueType::list) && std::ranges::all_of(pick.as_list(), is_of_a_sort)
                 : is_of_a_sort(pick)) {
    const Value choice = with_pick(trail.choice, menu.step, pick);
    const auto& prereqs = move_.rule().prereqs_after;
    const Card* prereq = move_.failing_if_asked(move_.rule().explanations[menu.step], choice);
    if (prereq == nullptr) {
      prereq = move_.failing_if_asked(prereqs[menu.step], choice);
    }
    if (prereq == nullptr && menu.step + 1 == move_.form().steps.size()) {
      prereq = move_.failing_if_asked(prereqs.back(), choice);
    }
    if (prereq != nullptr) {
      return forbidden_by(*prereq, trail.cost);
    }
  }
  return {.reason = fmt::format("'{}' cannot be chosen for {}", written, describe(menu)),
          .cost = trail.cost};
}

std::string Stepwise::label(std::size_t step, const Value& item) const {
  const auto& function = this->step(step).label;
  return function ? move_.call("label of the move", function, item) : to_label(item);
}

std::string Stepwise::label_of_pick(std::size_t step, const Value& pick) const {
  if (!this->step(step).count) {
    return label(step, pick);
  }
  std::vector<std::string> labels;
  for (const Value& item : pick.as_list()) {
    labels.push_back(label(step, item));
  }
  return labels.empty() ? "none" : fmt::to_string(fmt::join(labels, "+"));
}

std::string Stepwise::describe(const Menu& menu) const {
  const MoveStep& its = step(menu.step);
  std::string words = fmt::format("the step '{}'", its.name.view());
  if (!its.text.empty()) {
    words += fmt::format(" (\"{}\")", its.text);
  }
  std::vector<std::string> labels;
  labels.reserve(menu.choices.size());
  for (const Value& choice : menu.choices) {
    labels.push_back(label(menu.step, choice));
  }
  if (labels.empty()) {
    return words;
  }
  if (!menu.count) {
    return fmt::format("{}, which offers {}", words, listing(labels));
  }
  const auto [least, most] = *menu.count;
  return fmt::format("{}, which takes {} of {}", words,
                     least == most ? std::to_string(least) : fmt::format("{} to {}", least, most),
                     listing(labels));
}

std::string Stepwise::notation(const Value& choice) const {
  std::string text(move_.verb());
  for (std::size_t index = 0; index < move_.form().steps.size(); ++index) {
    if (const Value& pick = choice.at(step(index).name); !pick.is_nil()) {
      text += step(index).word.empty() ? " " : " " + step(index).word + " ";
      text += label_of_pick(index, pick);
    }
  }
  return text;
}

}  // namespace elsewhen
