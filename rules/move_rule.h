#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/referee.h"
#include "elsewhen/scene.h"

#include "agenda.h"
#include "blame.h"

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

  /// The first of the prereqs that is not true, or null.
  const Card* failing(std::span<const Card* const> prereqs, const Value& choice) const;
  /// The same, for a choice that the move does not offer, and that its prereqs need not cope with.
  const Card* failing_if_asked(std::span<const Card* const> prereqs, const Value& choice) const;

  /// Whether the move or any of its steps has a cost, be it nothing.
  bool is_priced() const;
  Cost fixed_cost() const;
  /// Does nothing if the function is empty.
  void add_cost(Cost& cost, const CardFunction<Value>& function, const Value& choice) const;

  /// Asks the prereqs that wait for the whole choice, and adds the move's own cost to that so far.
  bool passes(const Value& choice, Cost& cost) const;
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

Verdict forbidden_by(const Card& prereq, Cost cost = {});

}  // namespace elsewhen
