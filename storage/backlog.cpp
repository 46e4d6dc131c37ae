#include "backlog.h"

#include <algorithm>
#include <utility>

namespace elsewhen::storage {

Backlog::~Backlog() {
  if (thread_.joinable()) {
    {
      const std::scoped_lock lock(mutex_);
      closing_ = true;
    }
    changed_.notify_all();
    thread_.join();
  }
}

void Backlog::wait_for_fewer_than(std::size_t count, std::unique_lock<std::mutex>& lock) {
  changed_.wait(lock, [&] { return writes_.size() < count; });
  if (failure_) {
    std::rethrow_exception(std::exchange(failure_, nullptr));
  }
}

void Backlog::add(std::function<void()> write) {
  constexpr std::size_t most_waiting = 8;
  if (!thread_.joinable()) {
    thread_ = std::thread(&Backlog::work, this);
  }
  std::unique_lock lock(mutex_);
  wait_for_fewer_than(most_waiting, lock);
  writes_.push_back(std::move(write));
  changed_.notify_all();
}

void Backlog::finish() {
  std::unique_lock lock(mutex_);
  wait_for_fewer_than(1, lock);
}

void Backlog::drop() {
  std::unique_lock lock(mutex_);
  writes_.resize(std::min<std::size_t>(writes_.size(), 1));
  changed_.wait(lock, [this] { return writes_.empty(); });
  failure_ = nullptr;
}

void Backlog::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return closing_ || !writes_.empty(); });
    if (closing_) {
      return;
    }
    std::function<void()> write = std::move(writes_.front());
    std::exception_ptr failure;
    lock.unlock();
    try {
      std::exchange(write, nullptr)();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    writes_.pop_front();
    if (failure) {
      failure_ = std::move(failure);
      writes_.clear();
    }
    changed_.notify_all();
  }
}

}  // namespace elsewhen::storage
