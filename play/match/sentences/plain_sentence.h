#pragma once

#include <string>
#include <string_view>

#include "effect_view.h"

namespace elsewhen {

inline constexpr std::string_view nothing_changes = "Nothing changes";

/// What an effect did, in words made from its changes alone.
std::string plain_sentence(const EffectView& view);

}  // namespace elsewhen
