#include "deadline.h"

#include <utility>

#include "elsewhen/error.h"

namespace elsewhen {

Deadline::Deadline(std::optional<double> seconds, std::function<bool()> should_stop)
    : seconds_(seconds), should_stop_(std::move(should_stop)) {}

bool Deadline::has_passed() const {
  if (should_stop_ && should_stop_()) {
    throw Error(ErrorKind::stopped, "the bot was stopped");
  }
  return seconds_ &&
         std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count() >=
             *seconds_;
}

}  // namespace elsewhen
