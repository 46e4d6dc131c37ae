#include "elsewhen/time_limit.h"

#include <ctime>

namespace elsewhen {
namespace {

std::chrono::nanoseconds read_clock(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

}  // namespace

bool TimeLimit::is_due() {
  constexpr std::chrono::milliseconds between_looks{50};
  // The processor's time takes a system call, and this clock a few instructions.
  const std::chrono::nanoseconds now = read_clock(CLOCK_MONOTONIC_COARSE);
  if (now < next_look_) {
    return false;
  }
  const bool has_just_started = next_look_ == std::chrono::nanoseconds::zero();
  if (has_just_started) {
    used_before_.reset();
  }
  next_look_ = now + between_looks;
  return !has_just_started;
}

bool TimeLimit::is_passed(const Budgets& budgets, std::int64_t instructions, std::size_t size) {
  const std::chrono::nanoseconds used = read_clock(CLOCK_THREAD_CPUTIME_ID);
  if (!used_before_) {
    used_before_ = used;
  }
  const double shares =
      1 + (static_cast<double>(instructions) / 125e6) + (static_cast<double>(size) / 1e6);
  return std::chrono::duration<double>(used - *used_before_).count() >
         shares * static_cast<double>(budgets.seconds);
}

}  // namespace elsewhen
