#include "study_runner.h"

#include <chrono>
#include <utility>

#include "ide/failure.h"
#include "ide/game_host.h"
#include "ide/save_export.h"
#include "ide/text.h"

namespace elsewhen::ide {
namespace {

namespace fs = std::filesystem;

using Clock = std::chrono::steady_clock;

Study study_from(StudyOrder order, const GameHost& host) {
  StudyRequest& request = order.request;
  if (order.at) {
    Match match = Match::open(order.match_file, Access::read, host);
    request.position = position_at(match, *order.at);
  }
  if (!order.against.empty()) {
    const RuleSource other = load_game(order.against, host)->source();
    request.rules.push_back({other.name, other});
  }
  return plan_study(request, host);
}

/// The name tells it from the match of that number in a study that had the same file before.
fs::path file_for(const ResultsFile& results, std::int64_t number) {
  Hash key = 0;
  if (const std::optional<MatchResult> match = results.find(number)) {
    key = hash_text(results.study().variants[match->variant].rules.version(),
                    hash_number(static_cast<std::uint64_t>(match->seed), match->hash));
  }
  return results.path().parent_path() /
         (results.path().stem().string() + "-match-" + std::to_string(number) + "-" +
          to_hex(key).substr(0, 6) + ".db");
}

}  // namespace

StudyRunner::StudyRunner(QObject* parent) : QObject(parent) {}

StudyRunner::~StudyRunner() {
  stop_ = true;
  is_closing_ = true;
}

Lane::Failure StudyRunner::complaint() {
  return
      [this](const std::exception& failure) { Q_EMIT failed(QString::fromUtf8(failure.what())); };
}

Lane::Sequel StudyRunner::showing(const ResultsFile& results) {
  return [this, report = std::make_shared<const BalanceReport>(report_on(results))] {
    report_ = report;
    Q_EMIT changed();
  };
}

void StudyRunner::play(ResultsFile& results, const GameHost& host) {
  const std::int64_t due = matches_due(results.study());
  Clock::time_point next_report = Clock::now();
  const auto progress = [&](std::int64_t saved) {
    running_.tell([this, saved, due] { Q_EMIT progressed(saved, due); });
    if (const Clock::time_point began = Clock::now(); began >= next_report) {
      running_.tell(showing(ResultsFile(results.path(), Access::read)));
      // However large the file grows, the charts take a tenth of one core at most.
      next_report = Clock::now() +
                    std::max<Clock::duration>(std::chrono::seconds(1), 10 * (Clock::now() - began));
    }
  };
  run_study(results, {.host = host, .progress = progress});
}

void StudyRunner::run(std::function<ResultsFile(const GameHost&)> open) {
  if (std::exchange(is_running_, true)) {
    return;
  }
  stop_ = false;
  Q_EMIT changed();
  const auto job = [this, open = std::move(open)]() -> Lane::Sequel {
    const GameHost host = game_host([this] { return stop_.load(); });
    ResultsFile results = open(host);
    play(results, host);
    if (is_closing_) {
      return {};
    }
    return [this, show = showing(results)] {
      is_running_ = false;
      show();
    };
  };
  running_.post(this, job, [this](const std::exception& failure) {
    is_running_ = false;
    Q_EMIT changed();
    if (!is_error(failure, ErrorKind::stopped)) {
      complaint()(failure);
    }
  });
}

void StudyRunner::start(const StudyOrder& order, const fs::path& file) {
  run([order, file](const GameHost& host) {
    return ResultsFile(file, study_from(order, host), false);
  });
}

void StudyRunner::resume() {
  run([file = report_->file](const GameHost& /*host*/) {
    return ResultsFile(file, Access::write);
  });
}

void StudyRunner::load(const fs::path& file) {
  running_.post(
      this, [this, file] { return showing(ResultsFile(file, Access::read)); }, complaint());
}

void StudyRunner::open_match(std::int64_t number) {
  Q_EMIT said(tr("Opening match %1.").arg(number));
  const auto job = [this, number, from = report_->file]() -> Lane::Sequel {
    const ResultsFile results(from, Access::read);
    const fs::path file = file_for(results, number);
    OpenedMatch opened;
    if (std::error_code missing; !fs::exists(file, missing)) {
      try {
        opened = open_studied_match(results, number, file, false,
                                    {.should_stop = [this] { return is_closing_.load(); }});
      } catch (const Error& error) {
        if (error.kind() == ErrorKind::stopped) {
          fs::remove(file, missing);  // Half a match must not be taken for the whole next time.
        }
        throw;
      }
    }
    return [this, number, file, is_faithful = opened.is_faithful] {
      if (!is_faithful) {
        Q_EMIT failed(tr("Match %1 did not end as it had in the study.").arg(number));
      }
      Q_EMIT match_ready(to_qt(file));
    };
  };
  errands_.post(this, job, complaint());
}

void StudyRunner::save_as(const fs::path& file) {
  const auto job = [this, file, report = report_]() -> Lane::Sequel {
    const bool is_csv = to_qt(file).endsWith(".csv", Qt::CaseInsensitive);
    save_export(file, is_csv ? results_as_csv(ResultsFile(report->file, Access::read))
                             : report_as_html(*report));
    return [this, file] { Q_EMIT said(tr("Saved %1.").arg(to_qt(file))); };
  };
  errands_.post(this, job, complaint());
}

}  // namespace elsewhen::ide
