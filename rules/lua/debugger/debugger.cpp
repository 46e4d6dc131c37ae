#include "elsewhen/debugger.h"

#include <chrono>
#include <utility>

namespace elsewhen {

Debugger::Aside::Aside(std::shared_ptr<Debugger> debugger) : debugger_(std::move(debugger)) {
  if (debugger_) {
    const std::scoped_lock lock(debugger_->mutex_);
    debugger_->aside_.insert(std::this_thread::get_id());
  }
}

Debugger::Aside::~Aside() {
  if (debugger_) {
    const std::scoped_lock lock(debugger_->mutex_);
    debugger_->aside_.extract(std::this_thread::get_id());
  }
}

bool Debugger::is_aside() const {
  const std::scoped_lock lock(mutex_);
  return aside_.contains(std::this_thread::get_id());
}

void Debugger::listen(std::function<void()> listener) {
  const std::scoped_lock lock(listener_mutex_);
  listener_ = std::move(listener);
}

void Debugger::tell_listener() {
  const std::scoped_lock lock(listener_mutex_);
  if (listener_) {
    listener_();
  }
}

void Debugger::set_breakpoints(const std::string& file, Breakpoints breakpoints) {
  const std::scoped_lock lock(mutex_);
  if (breakpoints.lines.empty()) {
    breakpoints_.erase(file);
  } else {
    breakpoints_[file] = std::move(breakpoints);
  }
  ++breakpoints_revision_;
  has_breakpoints_ = !breakpoints_.empty();
}

std::map<std::string, Breakpoints> Debugger::breakpoints() const {
  const std::scoped_lock lock(mutex_);
  return breakpoints_;
}

void Debugger::request_pause(bool wanted) {
  is_pause_requested_ = wanted;
}

std::optional<Pause> Debugger::pause() const {
  const std::scoped_lock lock(mutex_);
  return held_ != nullptr ? std::optional(held_->pause) : std::nullopt;
}

Variables Debugger::variables(const Query& query) const {
  // The script cannot go on without the lock, so this thread has its interpreter to itself.
  const std::scoped_lock lock(mutex_);
  return held_ != nullptr ? held_->read(query) : Variables{};
}

void Debugger::resume(Step step) {
  const std::scoped_lock lock(mutex_);
  if (step == Step::into) {
    is_stepping_into_ = true;
  }
  if (Hold* hold = std::exchange(held_, nullptr)) {
    hold->answer = step;
    hold->step_number = step_number(hold->kind);
    released_.notify_all();
  }
}

void Debugger::stop() {
  const std::scoped_lock lock(mutex_);
  ++stops_;
  held_ = nullptr;
  is_pause_requested_ = false;
  end_step();
  ++bot_steps_;
  released_.notify_all();
}

void Debugger::end_step() {
  is_stepping_into_ = false;
  ++card_steps_;
}

void Debugger::hold(Hold& hold, const std::function<bool()>& should_stop) {
  std::unique_lock lock(mutex_);
  const std::uint64_t stops_before = stops_;
  // Returns false if the script is stopped first. Its host has no way to wake it, and so is asked.
  const auto wait_until = [&](const auto& condition) {
    while (true) {
      lock.unlock();
      const bool is_stopped = should_stop && should_stop();
      lock.lock();
      if (is_stopped || stops_ != stops_before) {
        return false;
      }
      if (released_.wait_for(lock, std::chrono::milliseconds(50), condition)) {
        return stops_ == stops_before;
      }
    }
  };
  if (!wait_until([this] { return held_ == nullptr; })) {
    return;
  }
  hold.pause.number = ++pauses_;
  held_ = &hold;
  is_pause_requested_ = false;
  end_step();
  ++bot_steps_;
  lock.unlock();
  tell_listener();
  lock.lock();
  if (!wait_until([&] { return held_ != &hold; })) {
    hold.answer.reset();
  }
  if (held_ == &hold) {
    held_ = nullptr;
    released_.notify_all();
  }
  lock.unlock();
  tell_listener();
}

}  // namespace elsewhen
