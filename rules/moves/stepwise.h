#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "move_rule.h"

namespace elsewhen {

/// Goes through the steps of one move.
class Stepwise {
public:
  /// The picks so far.
  struct Trail {
    std::size_t next = 0;  ///< The first step that has been neither picked nor skipped.
    Value choice{};
    Cost cost{};
  };

  /// What a step offers.
  struct Menu {
    std::size_t step = 0;
    std::vector<Value> choices{};
    std::optional<StepOffer::Count> count{};
  };

  /// Takes a pick, and returns whether to go on.
  using Visit = std::function<bool(const Value&)>;

  explicit Stepwise(const MoveRule& move) : move_(move) {}

  const MoveRule& move() const { return move_; }
  const MoveStep& step(std::size_t index) const { return move_.form().steps[index]; }

  Trail start() const { return {.cost = move_.fixed_cost()}; }
  /// The trail of a choice that may not be whole. It asks the costs, and no prereq.
  Trail retrace(const Value& choice) const;
  /// None if nothing is left to choose.
  std::optional<Menu> menu(const Trail& trail) const;
  /// Adds a pick. Returns the step's prereq that forbids it, or else adds its cost too.
  const Card* advance(Trail& trail, std::size_t step, const Value& pick) const;
  /// The choice with one more pick.
  Value with_pick(const Value& choice, std::size_t step, const Value& pick) const;

  /// Visits the legal choices that go on from the trail: in order, or else in an order that the
  /// dice decide. Returns false if the visit ended it.
  bool visit_legal(Trail trail, const VisitLegal& visit, const Referee::Dice* dice = nullptr);
  /// The same for those with one pick next.
  bool visit_legal(Trail trail, std::size_t step, const Value& pick, const VisitLegal& visit,
                   const Referee::Dice* dice);

  /// What the prereqs and the cost say to a whole choice.
  Verdict weigh(const Value& choice) const;
  /// Whether it is whole and legal, with each pick among its step's choices.
  bool allows(const Value& choice) const;

  std::optional<StepOffer> offer(const Trail& trail);
  Pick try_pick(const Trail& trail, const Menu& menu, const Value& value);
  /// Why a pick that the menu lacks cannot be made. `written` is how it was put.
  Verdict refuse_unoffered(const Trail& trail, const Menu& menu, const Value& pick,
                           const std::string& written) const;
  /// The verdict on picks that the prereqs allow so far: whether a legal move starts with them.
  Verdict weigh_beginning(const Trail& trail);

  std::string label(std::size_t step, const Value& item) const;
  /// The step's name and text, and what it offers, for a refusal.
  std::string describe(const Menu& menu) const;
  std::string notation(const Value& choice) const;

private:
  std::string label_of_pick(std::size_t step, const Value& pick) const;
  void count_try();

  MoveRule move_;
  std::size_t tries_ = 0;
};

}  // namespace elsewhen
