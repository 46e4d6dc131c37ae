#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <QObject>

#include "ide/lane.h"
#include "ide/problems.h"

#include "sql_rows.h"

namespace elsewhen::ide {

/// Runs queries on a thread and a connection of their own, so that no run or read waits for them.
class SqlRunner : public QObject {
  Q_OBJECT

public:
  enum class End : std::uint8_t {
    whole,
    capped,  ///< There are more rows than can be kept.
    cancelled,
  };

  SqlRunner(std::filesystem::path match, QObject* parent);
  ~SqlRunner() override;

  SqlRows& rows() { return rows_; }
  bool is_busy() const { return job_ != nullptr; }

  /// Takes the place of whatever is running, which is not heard of again.
  void run(const QString& sql);
  /// Writes all rows of the last query as CSV, asking it again if not all were kept.
  void save(const QString& path);
  void cancel();

Q_SIGNALS:
  void ended(elsewhen::ide::SqlRunner::End end);
  /// With an empty path if it was cancelled, which leaves the file as it was.
  void saved(const QString& path, qint64 rows);
  void failed(const elsewhen::ide::Problem& problem);

private:
  /// A job is known by its flag, which cancels it.
  using Job = std::shared_ptr<std::atomic<bool>>;

  void start(std::function<Lane::Sequel(const Job&)> work);
  End stream(const std::string& sql, const Job& job);
  void tell(const Job& job, Lane::Sequel news);

  std::filesystem::path match_;
  SqlRows rows_;
  QString sql_;
  bool has_all_rows_ = false;
  Job job_;
  Lane lane_{this};  // Last, so that it waits for its job while the rest is still there.
};

}  // namespace elsewhen::ide
