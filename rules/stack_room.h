#pragma once

namespace elsewhen {

/// Whether a quarter of this thread's stack is still free, which is enough for any one card. For
/// recursion whose depth a game or an option decides.
bool has_stack_room();

}  // namespace elsewhen
