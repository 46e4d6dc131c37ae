#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "elsewhen/error.h"
#include "elsewhen/rulebook.h"

#include "selector.h"
#include "watch.h"

namespace elsewhen {

/// A rule as the world's stats have it now, with its cards looked up.
struct Rule {
  Text name;
  Selector on{};
  std::vector<Text> when{};
  double priority = 0;
  double order = 0;
  bool enabled = true;
  std::optional<Watched> watched{};
  std::vector<const Card*> triggers{};
  std::vector<const Card*> prereqs{};
  std::vector<const Card*> actions{};
  const MoveForm* form = nullptr;  ///< Never null: a rule that is no move has an empty one.
  /// A move's prereqs by when they are asked: after each of its steps, and then of the whole.
  std::vector<std::vector<const Card*>> prereqs_after{};
  /// For each of a move's steps.
  std::vector<std::vector<const Card*>> explanations{};
  bool is_priced = false;  ///< Whether the move or any of its steps has a cost, be it nothing.
  const Modifier* modifier = nullptr;
  /// What is wrong with its stats, such as a card that the rulebook lacks.
  std::optional<Error> flaw{};
};

/// The rules of one world, in the order they run. It is a snapshot: read another when
/// World::rules_revision() changes.
class Agenda {
public:
  Agenda(const World& world, const Rulebook& rulebook);
  Agenda(const Agenda&) = delete;
  Agenda& operator=(const Agenda&) = delete;
  ~Agenda() = default;

  /// The enabled rules whose `when` holds the event, by priority and then order.
  [[gnu::always_inline]] const std::vector<const Rule*>& woken_by(const Text& event) const {
    for (const auto& [name, rules] : by_event_) {
      if (event == name) {
        return rules;
      }
    }
    return none_;
  }
  /// The same for `before` that event.
  const std::vector<const Rule*>& woken_before(const Text& event) const;
  /// Whether any enabled rule runs each turn, or at a turn's start or end.
  bool has_timed_rules() const { return has_timed_rules_; }
  /// The enabled rules that sleep.
  const std::vector<const Rule*>& watchers() const { return watchers_; }
  /// The one of woken_by() with that name, or null.
  const Rule* find(const Text& event, const Text& name) const;

  /// Throws the first rule's flaw, if any has one.
  void validate() const;

private:
  void read_stats(Rule& rule, const World& world, const EntityId& entity, const Rulebook& rulebook);
  const Card* card_for(const Rulebook& rulebook, CardKind kind, const Text& use);

  std::vector<Rule> rules_;
  std::deque<Card> cards_with_arguments_;
  /// A game has few events, and each write asks, so this is scanned rather than hashed.
  std::vector<std::pair<Text, std::vector<const Rule*>>> by_event_;
  std::vector<std::pair<Text, std::vector<const Rule*>>> before_event_;
  std::vector<const Rule*> watchers_;
  std::vector<const Rule*> none_;
  bool has_timed_rules_ = false;
};

}  // namespace elsewhen
