#include "ide/lane.h"

#include <algorithm>
#include <utility>

#include <QPointer>

namespace elsewhen::ide {

Lane::Lane(QObject* parent) : QObject(parent) {
  thread_.setMaxThreadCount(1);
}

Lane::~Lane() {
  thread_.waitForDone();
}

void Lane::post(QObject* context, std::function<Sequel()> job, Failure failed) {
  thread_.start(
      [this, alive = QPointer(context), job = std::move(job), failed = std::move(failed)] {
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
        tell([this, alive, sequel = std::move(sequel)] {
          const QPointer self(this);  // A sequel may close the document.
          if (alive && sequel) {
            sequel();
          }
          if (self && --pending_ == 0) {
            Q_EMIT idle_changed();
          }
        });
      });
  if (pending_++ == 0) {
    Q_EMIT idle_changed();
  }
}

void Lane::tell(Sequel news) {
  QMetaObject::invokeMethod(this, std::move(news), Qt::QueuedConnection);
}

bool Lane::all_idle(const QObject& root) {
  return std::ranges::all_of(root.findChildren<Lane*>(), &Lane::is_idle);
}

}  // namespace elsewhen::ide
