#pragma once

#include <string>

#include "effect_view.h"

namespace elsewhen {

/// Of an effect that cancels a plan: what stood in its way, with titles for names. It is empty if
/// the record does not say, as where a facade hides it.
std::string reason_for_cancelling(const EffectView& view);

/// A plan with its subject: `Odo's journey to the Hall`, or `Odo's plan "Lessons"`.
std::string whose_plan(const EffectView& view, const EntityId& plan);

/// What the game says of plans of that one's type. Null if it says nothing.
const LookSheet::PlanWords* words_for_plan(const EffectView& view, const EntityId& plan);

/// Of an effect that follows or cancels that plan.
std::string plan_sentence(const EffectView& view, const EntityId& plan);

}  // namespace elsewhen
