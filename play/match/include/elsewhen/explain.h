#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/match.h"

namespace elsewhen {

/// How a stat came by its value.
struct Provenance {
  Moment moment;  ///< Just after the change, under the branch that was asked about.
  Change change;
  /// The effect that made the change, then the one that set it off, and so on.
  std::vector<Effect> effects;
  Move move;
  std::size_t move_number = 0;
};

/// Of the change just before that moment, which must be in the record.
Provenance provenance_in(const TurnRecord& record, const Moment& moment);

/// None if the stat has never had a value by then. Throws an Error, which lists what exists, if the
/// entity has never existed either.
std::optional<Provenance> explain_stat(Match& match, const Moment& at, const EntityId& entity,
                                       const Key& key);

/// Why a rule did or did not fire on an entity in one turn.
struct RuleExplanation {
  /// Of a modifier: whether, at that moment, it changes a value of the entity or from it. Of a
  /// facade: whether it changes what the entity sees then.
  bool fired = false;
  bool is_modifier = false;
  bool is_facade = false;
  /// Each chance that it had, in order.
  std::vector<Hearing> hearings;
  /// In words: a line for each hearing, or else why there was none.
  std::vector<std::string> reasons;
};

/// Plays the turn of `at` again up to that moment, and writes nothing.
RuleExplanation explain_rule(Match& match, const Moment& at, const Text& rule,
                             const EntityId& subject);

}  // namespace elsewhen
