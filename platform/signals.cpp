#include "elsewhen/platform/signals.h"

#include <atomic>
#include <chrono>
#include <csignal>

namespace elsewhen::platform {
namespace {

using Clock = std::chrono::steady_clock;

/// A signal handler takes no argument of ours, so this alone has to live outside every object.
std::atomic<Clock::time_point> first_interrupt;
static_assert(decltype(first_interrupt)::is_always_lock_free);

void note_interrupt(int number) {
  // `timeout` and its like signal a process and then its group, which is one request and not two.
  constexpr std::chrono::milliseconds echo(100);
  if (!was_interrupted()) {
    first_interrupt = Clock::now();
  } else if (Clock::now() - first_interrupt.load() > echo) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
}

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = note_interrupt;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

void outlive_failed_writes() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

bool was_interrupted() {
  return first_interrupt.load() != Clock::time_point();
}

}  // namespace elsewhen::platform
