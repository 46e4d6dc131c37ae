#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <thread>

#include "elsewhen/balance.h"
#include "elsewhen/platform/process.h"

#include "table.h"

namespace elsewhen {
namespace {

using Clock = std::chrono::steady_clock;

/// The most that a thread holds back, and so about the most that a killed run loses.
constexpr std::chrono::milliseconds between_saves(250);
constexpr std::chrono::milliseconds between_polls(50);

/// The threads of one run. While a match is played they share nothing but a flag that they read.
class StudyRunner {
public:
  StudyRunner(ResultsFile& results, const StudyRun& run)
      : results_(&results),
        run_(&run),
        schedule_(results.study()),
        stored_(results.numbers()),
        saved_(std::ssize(stored_)) {
    if (const std::optional<Study::Position>& position = results.study().position) {
      position_ = std::make_unique<lab::PositionFile>(*position);
    }
  }

  bool run() {
    const auto lacking = static_cast<std::size_t>(std::max<std::int64_t>(due() - saved_, 0));
    const std::size_t threads =
        std::min(run_->threads > 0 ? run_->threads : platform::usable_cores(), lacking);
    std::vector<std::future<void>> workers;
    try {
      while (workers.size() < threads) {
        workers.push_back(std::async(std::launch::async, [this] { work(); }));
      }
      for (const std::future<void>& worker : workers) {
        while (worker.wait_for(between_polls) != std::future_status::ready) {
          poll();
        }
      }
    } catch (...) {
      is_stopping_ = true;
      throw;
    }
    for (std::future<void>& worker : workers) {
      worker.get();
    }
    return saved_ >= due();
  }

private:
  std::int64_t due() const { return schedule_.size(); }

  void poll() {
    const std::scoped_lock lock(talking_);
    if (run_->host.should_stop && run_->host.should_stop()) {
      is_stopping_ = true;
    }
    if (run_->progress) {
      run_->progress(saved_);
    }
  }

  std::function<void(std::string_view)> one_at_a_time(
      const std::function<void(std::string_view)>& say) {
    return [this, say](std::string_view line) {
      if (say) {
        const std::scoped_lock lock(talking_);
        say(line);
      }
    };
  }

  void save(std::vector<MatchResult>& played) {
    for (const MatchResult& result : played) {
      results_->add(result);
    }
    results_->commit();
    saved_ += std::ssize(played);
    played.clear();
  }

  void play_share(std::vector<MatchResult>& played) {
    Seating seating{.host = run_->host, .threads = 1, .warn = one_at_a_time(run_->warn)};
    seating.host.print = one_at_a_time(run_->host.print);
    seating.host.should_stop = [this] { return is_stopping_.load(std::memory_order_relaxed); };
    lab::Table table(results_->study(), position_.get(), std::move(seating));
    Clock::time_point last_saved = Clock::now();
    for (std::int64_t index = next_++; index < due() && !is_stopping_; index = next_++) {
      const std::int64_t number = schedule_.number_at(index);
      if (std::ranges::binary_search(stored_, number)) {
        continue;
      }
      MatchResult result = table.play(schedule_.fixture(number));
      if (is_stopping_) {
        break;  // A bot that was stopped may have cut its thinking short.
      }
      played.push_back(std::move(result));
      if (Clock::now() - last_saved < between_saves) {
        continue;
      }
      // While another thread writes, this one had better play on.
      if (const std::unique_lock lock(writing_, std::try_to_lock); lock.owns_lock()) {
        save(played);
        last_saved = Clock::now();
      }
    }
  }

  void work() {
    try {
      std::vector<MatchResult> played;
      try {
        play_share(played);
      } catch (const Error& error) {
        if (error.kind() != ErrorKind::stopped) {
          throw;
        }
      }
      const std::scoped_lock lock(writing_);
      save(played);
    } catch (...) {
      is_stopping_ = true;
      throw;
    }
  }

  static constexpr std::size_t cache_line = 64;

  alignas(cache_line) std::atomic<bool> is_stopping_ = false;
  ResultsFile* results_;
  const StudyRun* run_;
  std::unique_ptr<lab::PositionFile> position_;
  lab::Schedule schedule_;
  /// The index of the next match to hand out.
  alignas(cache_line) std::atomic<std::int64_t> next_ = 0;
  std::vector<std::int64_t> stored_;  ///< The matches of earlier runs.
  std::atomic<std::int64_t> saved_;
  std::mutex writing_;
  std::mutex talking_;
};

}  // namespace

bool run_study(ResultsFile& results, const StudyRun& run) {
  if (hash_of_scripts(results.study()) != results.study().scripts) {
    throw Error(
        ErrorKind::bad_input, "a bot's script has changed since the study began",
        {.where = results.path().string(), .advice = "Put it back, or start another study."});
  }
  results.commit();
  return StudyRunner(results, run).run();
}

}  // namespace elsewhen
