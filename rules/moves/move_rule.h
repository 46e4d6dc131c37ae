#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/referee.h"
#include "elsewhen/scene.h"

#include "firing/blame.h"
#include "rulebook/agenda.h"

namespace elsewhen {

/// One of a game's moves as one player has it now: the calls into its form and its prereqs. All
/// that it is given must outlive it.
class MoveRule {
public:
  MoveRule(Referee& referee, const Rule& rule, const EntityId& player)
      : referee_(&referee), rule_(&rule), player_(&player) {}

  const Rule& rule() const { return *rule_; }
  const MoveForm& form() const { return *rule_->form; }
  const EntityId& player() const { return *player_; }
  const World& world() const { return referee_->world(); }
  const Budgets& budgets() const { return referee_->rulebook().budgets(); }
  bool is_in_steps() const { return !form().steps.empty(); }
  std::string_view verb() const { return form().verb.empty() ? rule_->name.view() : form().verb; }

  /// Runs `work` with a scene that can only be read, and blames the move for its failure.
  template <typename Work>
  auto consult(std::string_view role, const Work& work) const {
    Scene scene(*referee_, nullptr, rule_->name, *player_);
    return blaming({role, rule_->name, form().source, *player_, referee_->turn()},
                   [&] { return work(scene); });
  }

  template <typename Result>
  Result call(std::string_view role, const CardFunction<Result>& function,
              const Value& detail) const {
    return consult(role, [&](Scene& scene) { return function(*player_, scene, detail); });
  }

  bool is_on_offer() const;
  /// Of a move that is not in steps.
  std::vector<Value> choices() const;

  /// Shows them to `visit` until it returns false. Returns false if it did.
  template <typename Visit>
  bool all_choices(const Visit& visit) const {
    return form().fixed_choices.empty() ? std::ranges::all_of(choices(), visit)
                                        : std::ranges::all_of(form().fixed_choices, visit);
  }

  /// The first of the prereqs that is not true, or null.
  const Card* failing(std::span<const Card* const> prereqs, const Value& choice) const;
  /// The same, for a choice that the move does not offer, and that its prereqs need not cope with.
  const Card* failing_if_asked(std::span<const Card* const> prereqs, const Value& choice) const;

  bool is_priced() const { return rule_->is_priced; }
  Cost fixed_cost() const;
  /// Does nothing if the function is empty.
  void add_cost(Cost& cost, const CardFunction<Value>& function, const Value& choice) const;

  /// Asks the prereqs that wait for the whole choice, and adds the move's own cost to that so far.
  bool passes(const Value& choice, Cost& cost) const;
  /// The same, from the move's fixed cost.
  bool passes(const Value& choice) const {
    if (!is_priced()) {
      return failing(rule_->prereqs_after.back(), choice) == nullptr;
    }
    Cost cost = fixed_cost();
    return passes(choice, cost);
  }
  /// The same, with the reason.
  Verdict weigh(const Value& choice, Cost cost) const;
  /// The verdict on a choice that the prereqs allow.
  Verdict at_cost(const Value& choice, Cost cost) const;

private:
  Referee* referee_;
  const Rule* rule_;
  const EntityId* player_;
};

/// Takes a legal choice with its cost, and returns whether to go on.
using VisitLegal = std::function<bool(const Value& choice, const Cost& cost)>;

/// The refusal that names a prereq.
Verdict forbidden_by(const Card& prereq, Cost cost = {});

}  // namespace elsewhen
