#include "sql_runner.h"

#include <algorithm>
#include <optional>
#include <utility>

#include <QElapsedTimer>
#include <QSaveFile>

#include "elsewhen/error.h"
#include "elsewhen/sql_text.h"

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

std::size_t bytes_in(const SqlRow& row) {
  std::size_t bytes = row.size() * sizeof(SqlCell);
  for (const SqlCell& cell : row) {
    if (const auto* text = std::get_if<std::string>(&cell)) {
      bytes += text->size();
    } else if (const auto* blob = std::get_if<SqlBlob>(&cell)) {
      bytes += blob->bytes.size();
    }
  }
  return bytes;
}

/// Takes the place of any old file only when it is finished.
class CsvFile {
public:
  CsvFile(const QString& path, const std::vector<std::string>& columns) : file_(path) {
    check(file_.open(QIODevice::WriteOnly));
    write({columns.begin(), columns.end()});
  }

  void add(const SqlRow& row) {
    write(row);
    ++rows_;
  }

  qint64 finish() {
    check(file_.commit());
    return rows_;
  }

private:
  void write(const SqlRow& row) {
    check(file_.write(QByteArray::fromStdString(csv_record(row))) > 0);
  }

  void check(bool succeeded) const {
    if (!succeeded) {
      throw Error(ErrorKind::storage, QString("cannot write '%1': %2")
                                          .arg(file_.fileName(), file_.errorString())
                                          .toStdString());
    }
  }

  QSaveFile file_;
  qint64 rows_ = 0;
};

}  // namespace

SqlRunner::SqlRunner(std::filesystem::path match, QObject* parent)
    : QObject(parent), match_(std::move(match)) {}

SqlRunner::~SqlRunner() {
  cancel();
}

void SqlRunner::cancel() {
  if (job_) {
    *job_ = true;
  }
}

void SqlRunner::start(std::function<Lane::Sequel(const Job&)> work) {
  cancel();
  job_ = std::make_shared<std::atomic<bool>>(false);
  const auto conclude = [this, job = job_](const Lane::Sequel& sequel) {
    if (job == job_) {
      job_.reset();
      sequel();
    }
  };
  lane_.post(
      this,
      [conclude, job = job_, work = std::move(work)]() -> Lane::Sequel {
        return [conclude, sequel = work(job)] { conclude(sequel); };
      },
      [this, conclude](const std::exception& failure) {
        conclude([&] {
          Q_EMIT failed({.text = failure.what(), .spot = Problem::Spot::query, .code = sql_});
        });
      });
}

void SqlRunner::tell(const Job& job, Lane::Sequel news) {
  lane_.tell([this, job, news = std::move(news)] {
    if (job == job_) {
      news();
    }
  });
}

void SqlRunner::run(const QString& sql) {
  sql_ = sql;
  has_all_rows_ = false;
  start([this, sql = sql.toStdString()](const Job& job) {
    return [this, end = stream(sql, job)] {
      has_all_rows_ = end == End::whole;
      Q_EMIT ended(end);
    };
  });
  rows_.begin({});
}

SqlRunner::End SqlRunner::stream(const std::string& sql, const Job& job) {
  constexpr std::size_t most_rows = 100'000;
  constexpr std::size_t most_bytes = 200'000'000;
  constexpr qint64 milliseconds_between_batches = 50;
  SqlQuery query(match_, sql);
  tell(job, [this, columns = query.columns()] { rows_.begin(columns); });

  std::vector<SqlRow> batch;
  QElapsedTimer since_batch;
  since_batch.start();
  const auto hand_over = [&] {
    const auto rows = std::make_shared<std::vector<SqlRow>>(std::exchange(batch, {}));
    tell(job, [this, rows] { rows_.append(std::move(*rows)); });
    since_batch.restart();
  };
  std::size_t count = 0;
  std::size_t bytes = 0;
  bool capped = false;
  const bool whole = query.run(
      [&](const SqlRow& row) {
        capped = count == most_rows || bytes > most_bytes;
        if (!capped) {
          ++count;
          bytes += bytes_in(row);
          batch.push_back(row);
        }
      },
      [&] {
        if (!batch.empty() && since_batch.hasExpired(milliseconds_between_batches)) {
          hand_over();
        }
        return capped || *job;
      });
  hand_over();
  if (capped) {
    return End::capped;
  }
  return whole ? End::whole : End::cancelled;
}

void SqlRunner::save(const QString& path) {
  start([this, path, sql = sql_.toStdString(), columns = rows_.columns(),
         kept = has_all_rows_ ? std::optional(rows_.rows())
                              : std::nullopt](const Job& job) -> Lane::Sequel {
    if (std::error_code missing; std::filesystem::equivalent(to_path(path), match_, missing)) {
      throw Error(ErrorKind::bad_request, "the rows cannot be saved over the match itself");
    }
    CsvFile file(path, columns);
    const auto add = [&file](const SqlRow& row) { file.add(row); };
    if (kept) {
      std::ranges::for_each(*kept, add);
    } else if (!SqlQuery(match_, sql).run(add, [&job] { return job->load(); })) {
      return [this] { Q_EMIT saved({}, 0); };
    }
    return [this, path, count = file.finish()] { Q_EMIT saved(path, count); };
  });
}

}  // namespace elsewhen::ide
