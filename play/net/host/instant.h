#pragma once

#include <chrono>

namespace elsewhen::net {

using Instant = std::chrono::steady_clock::time_point;
using Seconds = std::chrono::duration<double>;

inline Instant time_now() {
  return std::chrono::steady_clock::now();
}

}  // namespace elsewhen::net
