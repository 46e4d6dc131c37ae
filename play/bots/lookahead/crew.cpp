#include "crew.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/platform/process.h"

namespace elsewhen {

Crew::Crew(Seating seating) : seating_(std::move(seating)) {
  seating_.host.print = nullptr;
  seating_.host.debugger = nullptr;
  if (seating_.threads == 0) {
    seating_.threads = platform::usable_cores();
  }
}

Crew::~Crew() {
  dismiss();
}

void Crew::dismiss() {
  {
    const std::scoped_lock lock(mutex_);
    dismissed_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) {
    thread.join();
  }
  threads_.clear();
  members_.clear();
  dismissed_ = false;
}

void Crew::hire(const Rulebook& rulebook) {
  dismiss();
  seating_.host.budgets = rulebook.budgets();
  std::shared_ptr<const Rulebook> copy;
  try {
    copy = load_stored_game(rulebook.source(), seating_.host);
  } catch (const Error& error) {
    if (is_interruption(error)) {
      throw;
    }
  }
  const bool is_whole = copy && copy->version() == rulebook.version() &&
                        copy->cards().size() == rulebook.cards().size();
  members_.resize(is_whole ? seating_.threads : 1);
  members_.front().rules = is_whole ? copy : nullptr;
  for (std::size_t member = 1; member < members_.size(); ++member) {
    threads_.emplace_back(&Crew::serve, this, member, shift_);
  }
}

void Crew::sit_down(const Rulebook& rulebook, const Knowledge& knowledge) {
  for (Member& member : members_) {
    member.guess.reset();
  }
  if (members_.empty() || !members_.front().rules ||
      members_.front().rules->version() != rulebook.version()) {
    hire(rulebook);
  }
  rulebook_ = &rulebook;
  knowledge_ = &knowledge;
}

void Crew::serve(std::size_t member, std::size_t last_shift) {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return dismissed_ || shift_ != last_shift; });
    if (dismissed_) {
      return;
    }
    last_shift = shift_;
    lock.unlock();
    work(members_[member]);
    lock.lock();
    if (--working_ == 0) {
      changed_.notify_all();
    }
  }
}

void Crew::work(Member& member) {
  try {
    for (std::size_t number = next_++; number < count_; number = next_++) {
      if (!member.rules && &member != &members_.front()) {
        member.rules = load_stored_game(rulebook_->source(), seating_.host);
      }
      if (!member.guess) {
        member.guess =
            std::make_unique<Guess>(member.rules ? *member.rules : *rulebook_, *knowledge_);
      }
      (*task_)(number, *member.guess);
    }
  } catch (...) {
    next_ = count_;
    const std::scoped_lock lock(mutex_);
    failure_ = std::current_exception();
  }
}

void Crew::run(std::size_t count, const Task& task) {
  std::unique_lock lock(mutex_);
  task_ = &task;
  count_ = count;
  next_ = 0;
  working_ = threads_.size();
  ++shift_;
  lock.unlock();
  changed_.notify_all();
  work(members_.front());
  lock.lock();
  changed_.wait(lock, [this] { return working_ == 0; });
  if (failure_) {
    std::rethrow_exception(std::exchange(failure_, nullptr));
  }
  if (excused_ && seating_.warn && !std::exchange(has_warned_, true)) {
    seating_.warn(fmt::format("a bot passed over play in which a card failed{}: {}",
                              knowledge_->is_partial() ? ", perhaps for want of a game.guess" : "",
                              excused_->what()));
  }
}

void Crew::excuse(const Error& error) {
  if (is_interruption(error) || is_runaway(error)) {
    throw Error(error);
  }
  const std::scoped_lock lock(mutex_);
  if (!excused_) {
    excused_ = error;
  }
}

}  // namespace elsewhen
