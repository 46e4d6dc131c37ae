#include "shared_check.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "lines/stretches.h"

namespace elsewhen {
namespace {

/// Some turns of a branch.
struct TurnRange {
  const Branch* branch;
  Turn first;
  Turn last;
};

/// Whether the rest of a part is long enough to pay for another thread's loading the world.
bool is_worth_halving(std::int64_t turns_left, const TurnRecord& typical, const World& world) {
  // All in the time it takes to check one change.
  constexpr std::int64_t cost_of_a_move = 50;
  constexpr std::int64_t cost_of_starting = 10'000;
  constexpr std::int64_t cost_of_loading_a_stat = 3;
  const std::int64_t cost_of_a_turn =
      std::ssize(typical.changes) + (cost_of_a_move * std::ssize(typical.moves));
  return typical.turn > Turn(0) &&
         (turns_left / 2) * cost_of_a_turn >
             cost_of_starting + (cost_of_loading_a_stat * static_cast<std::int64_t>(world.size()));
}

/// The parts that are yet to be checked, and what the threads have found so far.
class SharedCheck {
public:
  explicit SharedCheck(const std::vector<Branch>& branches) {
    for (const Branch& branch : branches) {
      parts_.push_back({&branch, first_turn_of(branch), branch.tip.turn});
    }
  }

  /// Checks parts until none is left. Only the calling thread has a `go_on`.
  void work(std::unique_ptr<History> reader, const GameHost& host,
            const std::function<bool(const Moment&)>& go_on) noexcept {
    try {
      Match match(std::move(reader), host);
      Moment reached{BranchId(1), Turn(0), Tick(0)};
      const auto is_wanted = [&] {
        if (go_on && !ended_ && !go_on(reached)) {
          end();
        }
        return !ended_;
      };
      while (std::optional<TurnRange> part = take(is_wanted)) {
        Checked checked{.branches = part->first == first_turn_of(*part->branch) ? 1U : 0U};
        const auto after_turn = [&](const TurnRecord& turn, const World& world) {
          reached = {part->branch->id, turn.turn, turn.last_tick()};
          if (idle_ > 0 && is_worth_halving(part->last.number - turn.turn.number, turn, world)) {
            give_half_away(*part, turn.turn);
          }
          return is_wanted() && turn.turn < part->last && checked.unplayed_branches == 0;
        };
        if (check_branch(match, *part->branch, part->first, checked, after_turn) ||
            checked.unplayed_branches > 0) {
          give_up();
        }
        finish(checked);
      }
    } catch (...) {
      give_up();  // The check in order meets the same, on a thread that can throw it.
    }
  }

  void give_up() {
    doubted_ = true;
    end();
  }

  /// Once all threads have ended.
  std::optional<Checked> result() const {
    return doubted_ ? std::nullopt : std::optional(checked_);
  }

private:
  /// Waits for as long as another thread may yet give half of its part away.
  std::optional<TurnRange> take(const std::function<bool()>& is_wanted) {
    constexpr std::chrono::milliseconds patience(50);
    while (is_wanted()) {
      std::unique_lock lock(mutex_);
      ++idle_;
      changed_.wait_for(lock, patience, [this] { return !parts_.empty() || busy_ == 0 || ended_; });
      --idle_;
      if (!parts_.empty()) {
        const TurnRange part = parts_.front();
        parts_.pop_front();
        ++busy_;
        return part;
      }
      if (busy_ == 0) {
        break;
      }
    }
    return std::nullopt;
  }

  void give_half_away(TurnRange& part, Turn done) {
    const std::scoped_lock lock(mutex_);
    if (parts_.size() < idle_) {
      const Turn middle((done.number + part.last.number + 1) / 2);
      parts_.push_back({part.branch, middle.next(), part.last});
      part.last = middle;
      changed_.notify_all();
    }
  }

  void finish(const Checked& checked) {
    const std::scoped_lock lock(mutex_);
    checked_.tally += checked.tally;
    checked_.branches += checked.branches;
    --busy_;
    changed_.notify_all();
  }

  void end() {
    const std::scoped_lock lock(mutex_);
    ended_ = true;
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<TurnRange> parts_;
  Checked checked_;
  std::size_t busy_ = 0;
  std::atomic<std::size_t> idle_ = 0;
  std::atomic<bool> ended_ = false;
  std::atomic<bool> doubted_ = false;
};

}  // namespace

std::optional<Checked> check_on_threads(Match& match, const std::vector<Branch>& branches,
                                        const Sharing& sharing) {
  const GameHost& host = match.shelf().host();
  // What the host brings was written for one thread.
  if (host.native || host.debugger || host.should_stop) {
    return std::nullopt;
  }
  std::vector<std::unique_ptr<History>> readers;
  for (std::size_t i = 0; i < sharing.threads; ++i) {
    if (!readers.emplace_back(match.history().another_reader())) {
      return std::nullopt;
    }
  }
  const GameHost quiet{.budgets = host.budgets};
  SharedCheck check(branches);
  {
    std::vector<std::jthread> others;
    for (std::size_t i = 1; i < sharing.threads; ++i) {
      others.emplace_back([&, i] {
        if (i == 1) {
          sharing.wait_for_a_core();
        }
        check.work(std::move(readers[i]), quiet, {});
      });
    }
    check.work(std::move(readers.front()), quiet, sharing.go_on);
  }
  return check.result();
}

}  // namespace elsewhen
