#pragma once

#include <chrono>

namespace elsewhen::platform {

/// Whether a quarter of this thread's stack is still free, which is enough for any one card. For
/// recursion whose depth a game or an option decides.
bool has_stack_room();

/// The processor time that this thread has used. It takes a system call.
std::chrono::nanoseconds processor_time();
/// A steady clock that is good to some milliseconds, and takes a few instructions.
std::chrono::nanoseconds coarse_time();

}  // namespace elsewhen::platform
