#pragma once

#include <vector>

#include "elsewhen/rulebook.h"

namespace elsewhen {

/// One part of a designer's edit.
///
/// Setting `kind` makes the entity, with the assignments to it that follow at once; setting it to
/// nil destroys it. Of the engine's other stats, an edit can set `_member_of`, and the world's
/// `_to_move`, `_seed`, `_serial`, `_options` and `_rules`.
struct Assignment {
  EntityId entity;
  Key key;
  Value value;

  friend bool operator==(const Assignment&, const Assignment&) = default;
};

/// An edit as its move's choice, and back: a list of `[entity, key, value]`. Reading any other
/// value throws an Error.
Value to_choice(const std::vector<Assignment>& edit);
std::vector<Assignment> edit_from_choice(const Value& choice);

/// The edit that puts a world under a rulebook: its version, and its rules with their decks.
std::vector<Assignment> adopt_rules(const World& world, const Rulebook& rulebook);
std::vector<Assignment> adopt_rules(const World& world, const std::string& version,
                                    const std::vector<RuleDeclaration>& rules);

}  // namespace elsewhen
