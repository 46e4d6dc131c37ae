#pragma once

#include <string>

#include "effect_view.h"

namespace elsewhen {

/// An effect's changes as the clauses of one sentence. Empty if none is worth a word.
std::string changes_in_words(const EffectView& view);

}  // namespace elsewhen
