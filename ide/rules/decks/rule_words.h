#pragma once

#include <QString>

#include "ide/frame.h"

#include "rule_list.h"

/// What the table says of a rule.

namespace elsewhen::ide {

/// "move", "modifier", "facade", "before" or "sleeps". Empty for any other rule.
QString rule_tag(const RuleEntry& rule);

/// When it runs and what on, such as "on creature · each turn", or a move's steps and cost.
QString rule_summary(const GameInfo& game, const RuleEntry& rule);

/// A line for each of a move's steps, or what another sort of rule is. It may be empty.
QString rule_details(const GameInfo& game, const RuleEntry& rule);

/// The name of the step after which a move asks that prereq. Empty if it waits for the last.
Text step_that_asks(const GameInfo& game, const Text& rule, const Text& prereq);

// Whether each of the words is somewhere in what is shown of it.

bool matches(const GameInfo& game, const Card& card, const QString& words);
bool matches(const GameInfo& game, const RuleEntry& rule, const QString& words);

}  // namespace elsewhen::ide
