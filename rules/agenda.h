#pragma once

#include <optional>
#include <vector>

#include "elsewhen/error.h"
#include "elsewhen/rulebook.h"

#include "selector.h"

namespace elsewhen {

/// A rule as the world's stats have it now, with its cards looked up.
struct Rule {
  Text name;
  Selector on{};
  std::vector<Text> when{};
  double priority = 0;
  double order = 0;
  bool enabled = true;
  std::vector<const Card*> triggers{};
  std::vector<const Card*> prereqs{};
  std::vector<const Card*> actions{};
  const MoveForm* form = nullptr;  ///< Never null for a move.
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
  const std::vector<const Rule*>& woken_by(const Text& event) const;
  /// The one of those with that name, or null.
  const Rule* find(const Text& event, const Text& name) const;

  /// Throws the first rule's flaw, if any has one.
  void validate() const;

private:
  std::vector<Rule> rules_;
  /// A game has few events, and each write asks, so this is scanned rather than hashed.
  std::vector<std::pair<Text, std::vector<const Rule*>>> by_event_;
  std::vector<const Rule*> none_;
};

/// The card of that name. If there is none, throws an Error that lists the cards of its kind.
const Card& require_card(const Rulebook& rulebook, CardKind kind, const Text& name);
/// The same for every card in a rule's decks.
void require_cards(const Rulebook& rulebook, const RuleDeclaration& rule);

}  // namespace elsewhen
