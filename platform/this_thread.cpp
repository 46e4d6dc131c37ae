#include "elsewhen/platform/this_thread.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <ctime>

#include <pthread.h>

namespace elsewhen::platform {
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

std::chrono::nanoseconds read_clock(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

}  // namespace

bool has_stack_room() {
  thread_local const std::uintptr_t lowest = lowest_safe_address();
  return std::bit_cast<std::uintptr_t>(__builtin_frame_address(0)) > lowest;
}

std::chrono::nanoseconds processor_time() {
  return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

std::chrono::nanoseconds coarse_time() {
  return read_clock(CLOCK_MONOTONIC_COARSE);
}

}  // namespace elsewhen::platform
