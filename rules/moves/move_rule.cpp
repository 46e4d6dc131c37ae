#include "move_rule.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"

#include "firing/firing.h"
#include "state/charges.h"

namespace elsewhen {
namespace {

constexpr std::string_view role_of_cost = "cost of the move";

}  // namespace

Verdict forbidden_by(const Card& prereq, Cost cost) {
  std::string reason = fmt::format("the prereq '{}' forbids it", prereq.name.view());
  if (!prereq.description.empty()) {
    reason += fmt::format(" (\"{}\")", prereq.description);
  }
  return {.prereq = prereq.name, .reason = reason, .cost = std::move(cost)};
}

bool MoveRule::is_on_offer() const {
  if (rule_->flaw) {
    throw Error(*rule_->flaw);
  }
  return rule_->on.suits(world(), *player_) &&
         Firing::is_triggered(*referee_, *rule_, *player_, nil);
}

std::vector<Value> MoveRule::choices() const {
  if (!form().choices) {
    return {nil};
  }
  return call("choices of the move", form().choices, nil);
}

const Card* MoveRule::failing(std::span<const Card* const> prereqs, const Value& choice) const {
  return Firing::failing_prereq(*referee_, prereqs, *player_, choice);
}

const Card* MoveRule::failing_if_asked(std::span<const Card* const> prereqs,
                                       const Value& choice) const {
  for (const Card* prereq : prereqs) {
    try {
      if (failing({&prereq, 1}, choice) != nullptr) {
        return prereq;
      }
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::card_failed) {
        throw;
      }
      if (is_runaway(error)) {
        break;
      }
    }
  }
  return nullptr;
}

Cost MoveRule::fixed_cost() const {
  Cost cost;
  if (!form().fixed_cost.is_nil()) {
    consult(role_of_cost, [&](Scene&) { add_charges(cost, world(), *player_, form().fixed_cost); });
  }
  return cost;
}

void MoveRule::add_cost(Cost& cost, const CardFunction<Value>& function,
                        const Value& choice) const {
  if (function) {
    consult(role_of_cost, [&](Scene& scene) {
      add_charges(cost, world(), *player_, function(*player_, scene, choice));
    });
  }
}

bool MoveRule::passes(const Value& choice, Cost& cost) const {
  if (failing(rule_->prereqs_after.back(), choice) != nullptr) {
    return false;
  }
  add_cost(cost, form().cost, choice);
  return is_affordable(cost);
}

Verdict MoveRule::weigh(const Value& choice, Cost cost) const {
  if (const Card* prereq = failing(rule_->prereqs_after.back(), choice)) {
    return forbidden_by(*prereq, std::move(cost));
  }
  add_cost(cost, form().cost, choice);
  return at_cost(choice, std::move(cost));
}

Verdict MoveRule::at_cost(const Value& choice, Cost cost) const {
  const auto lacking = std::ranges::find_if_not(cost, &Charge::is_affordable);
  if (lacking == cost.end()) {
    return {.decision = Decision{rule_->name, choice}, .cost = std::move(cost)};
  }
  std::string reason =
      fmt::format("its cost forbids it: it takes {}, and {} has {} {}", describe(cost, *player_),
                  lacking->payer.view(), to_label(lacking->available), lacking->resource.view());
  return {.prereq = forbidden_by_cost, .reason = std::move(reason), .cost = std::move(cost)};
}

}  // namespace elsewhen
