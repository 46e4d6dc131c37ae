#pragma once

#include <string_view>

#include "elsewhen/value.h"

namespace elsewhen {

/// A value as a person types it: `nil`, `true`, `false`, a number, `@name` for an entity, or JSON
/// for a list, a map or quoted text. Anything else is text as it stands. Throws an Error for
/// broken JSON, and for a number that does not fit.
Value value_from_text(std::string_view text);

}  // namespace elsewhen
