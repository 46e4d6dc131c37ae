#pragma once

#include <string>
#include <string_view>

namespace elsewhen {

/// Throws an Error for DOT that is beyond the limits of a map. It must come before cgraph, which
/// cannot be stopped, and whose work grows with the square of what is counted here. Faults in the
/// syntax are left for cgraph to name.
void check_dot_limits(const std::string& name, std::string_view text);

}  // namespace elsewhen
