#pragma once

#include <string>

#include "effect_view.h"

namespace elsewhen {

/// What an effect did, in words made from its changes alone.
std::string plain_sentence(const EffectView& view);

}  // namespace elsewhen
