#pragma once

#include <exception>
#include <functional>
#include <memory>

#include <QObject>

namespace elsewhen::ide {

/// A thread that does jobs in order, and brings each one's sequel back to the GUI thread.
class Lane : public QObject {
  Q_OBJECT

public:
  using Sequel = std::function<void()>;
  using Failure = std::function<void(const std::exception&)>;

  explicit Lane(QObject* parent = nullptr);
  /// Waits for the jobs that were posted. Their sequels do not run.
  ~Lane() override;

  /// `job` runs on the lane's thread. What it returns, or else `failed`, runs on the GUI thread,
  /// unless `context` has gone by then.
  void post(QObject* context, std::function<Sequel()> job, Failure failed);

  /// From a job: runs something on the GUI thread, without waiting for it.
  void tell(Sequel news);

  /// Whether every job, and its sequel, has run.
  bool is_idle() const { return pending_ == 0; }
  /// Whether all lanes are idle among the children of `root`, at any depth.
  static bool all_idle(const QObject& root);

Q_SIGNALS:
  void idle_changed();

private:
  struct Queues;

  void work();
  Q_INVOKABLE void deliver();

  std::unique_ptr<Queues> queues_;
  int pending_ = 0;
};

}  // namespace elsewhen::ide
