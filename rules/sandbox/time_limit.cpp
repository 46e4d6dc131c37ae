#include "elsewhen/time_limit.h"

#include "elsewhen/platform/this_thread.h"

namespace elsewhen {

bool TimeLimit::is_due() {
  constexpr std::chrono::milliseconds between_looks{50};
  const std::chrono::nanoseconds now = platform::coarse_time();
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
  const std::chrono::nanoseconds used = platform::processor_time();
  if (!used_before_) {
    used_before_ = used;
  }
  constexpr double instructions_for_a_share = 125e6;
  constexpr double size_for_a_share = 1e6;
  const double shares = 1 + (static_cast<double>(instructions) / instructions_for_a_share) +
                        (static_cast<double>(size) / size_for_a_share);
  return std::chrono::duration<double>(used - *used_before_).count() >
         shares * static_cast<double>(budgets.seconds);
}

}  // namespace elsewhen
