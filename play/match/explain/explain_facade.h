#pragma once

#include "elsewhen/explain.h"

namespace elsewhen {

/// What a facade does to the subject's view at that moment.
RuleExplanation explain_facade(Match& match, const Moment& at, const Text& rule,
                               const EntityId& subject);

}  // namespace elsewhen
