#pragma once

#include <string_view>

#include "elsewhen/value.h"

namespace elsewhen {

/// DOT has only text. This is the number or boolean that an attribute spells, or else the text, or
/// nil if it is empty.
Value value_of_dot(std::string_view text);

/// Whether the attribute is shown as a label, in which a backslash starts an escape.
bool is_dot_label(std::string_view attribute);

}  // namespace elsewhen
