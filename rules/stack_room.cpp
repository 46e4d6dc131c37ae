#include "stack_room.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <pthread.h>

namespace elsewhen {
namespace {

/// The stack grows down. It is 0 if the system does not say.
std::uintptr_t lowest_safe_address() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) {
    return 0;
  }
  void* end = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&attributes, &end, &size);
  pthread_attr_destroy(&attributes);
  // A stack without a limit is said to reach as far as the next mapping.
  constexpr std::size_t most_used = std::size_t{1} << 30U;
  return std::bit_cast<std::uintptr_t>(end) + size - std::min(size / 4 * 3, most_used);
}

}  // namespace

bool has_stack_room() {
  thread_local const std::uintptr_t lowest = lowest_safe_address();
  return std::bit_cast<std::uintptr_t>(__builtin_frame_address(0)) > lowest;
}

}  // namespace elsewhen
