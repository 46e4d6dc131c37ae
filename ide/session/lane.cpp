#include "ide/lane.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include <QPointer>

namespace elsewhen::ide {

/// Everything crosses between the threads under this one mutex, and Qt only carries the wake-up.
/// Qt's own queues would do, but the thread sanitizer cannot see into them.
struct Lane::Queues {
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<std::function<void()>> jobs;
  std::deque<Sequel> news;
  bool is_closing = false;
  std::thread thread;
};

Lane::Lane(QObject* parent) : QObject(parent), queues_(std::make_unique<Queues>()) {}

Lane::~Lane() {
  if (queues_->thread.joinable()) {
    {
      const std::scoped_lock lock(queues_->mutex);
      queues_->is_closing = true;
    }
    queues_->changed.notify_one();
    queues_->thread.join();
  }
}

void Lane::post(QObject* context, std::function<Sequel()> job, Failure failed) {
  auto task = [this, alive = QPointer(context), job = std::move(job),
               failed = std::move(failed)]() mutable {
    Sequel sequel;
    try {
      sequel = job();
    } catch (const std::exception&) {
      sequel = [failed, thrown = std::current_exception()] {
        try {
          std::rethrow_exception(thrown);
        } catch (const std::exception& failure) {
          failed(failure);
        }
      };
    }
    // What the two functions hold came from the GUI thread, and so it ends there.
    tell([this, alive = std::move(alive), sequel = std::move(sequel),
          spent = std::pair(std::move(job), std::move(failed))] {
      const QPointer self(this);  // A sequel may close the document.
      if (alive && sequel) {
        sequel();
      }
      if (self && --pending_ == 0) {
        Q_EMIT idle_changed();
      }
    });
  };
  {
    const std::scoped_lock lock(queues_->mutex);
    queues_->jobs.emplace_back(std::move(task));
  }
  queues_->changed.notify_one();
  if (!queues_->thread.joinable()) {
    queues_->thread = std::thread(&Lane::work, this);
  }
  if (pending_++ == 0) {
    Q_EMIT idle_changed();
  }
}

void Lane::work() {
  std::unique_lock lock(queues_->mutex);
  while (true) {
    queues_->changed.wait(lock, [this] { return queues_->is_closing || !queues_->jobs.empty(); });
    if (queues_->jobs.empty()) {
      return;
    }
    std::function<void()> task = std::move(queues_->jobs.front());
    queues_->jobs.pop_front();
    lock.unlock();
    std::exchange(task, nullptr)();
    lock.lock();
  }
}

void Lane::tell(Sequel news) {
  {
    const std::scoped_lock lock(queues_->mutex);
    queues_->news.push_back(std::move(news));
  }
  QMetaObject::invokeMethod(this, "deliver", Qt::QueuedConnection);
}

void Lane::deliver() {
  std::unique_lock lock(queues_->mutex);
  const Sequel news = std::move(queues_->news.front());
  queues_->news.pop_front();
  lock.unlock();
  news();
}

bool Lane::all_idle(const QObject& root) {
  return std::ranges::all_of(root.findChildren<Lane*>(), &Lane::is_idle);
}

}  // namespace elsewhen::ide
