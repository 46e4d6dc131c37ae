#pragma once

#include "elsewhen/explain.h"

namespace elsewhen {

/// What a modifier does to the subject, and what it does to others with the subject as its source.
RuleExplanation explain_modifier(Match& match, const Moment& at, const Text& rule,
                                 const Modifier& modifier, const EntityId& subject);

}  // namespace elsewhen
