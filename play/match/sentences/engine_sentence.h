#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "effect_view.h"

namespace elsewhen {

/// The words for one of the engine's effects: of plans, questions, seals, waking and other times.
/// None for any other effect. The record must be the view's.
std::optional<std::string> engine_sentence(const EffectView& view, const TurnRecord& record,
                                           std::size_t effect);

/// The text of the answer that the move of that number gave. None if it is no answer, or has no
/// text that the record shows.
std::optional<std::string> text_of_answer(const TurnRecord& record, std::size_t move);

}  // namespace elsewhen
