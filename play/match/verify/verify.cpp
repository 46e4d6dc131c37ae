#include "elsewhen/verify.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <map>
#include <thread>

#include "elsewhen/platform/process.h"

#include "lines/stretches.h"
#include "shared_check.h"
#include "watch_keeper.h"

namespace elsewhen {
namespace {

/// With fewer, loading the rules again costs more than another thread gains.
constexpr std::int64_t turns_worth_sharing = 100;
/// Each thread holds two worlds.
constexpr std::size_t most_threads = 4;

/// Works out what the turns must add up to, on a thread of its own while they are played.
class ExpectedTally {
public:
  explicit ExpectedTally(std::unique_ptr<History> reader) {
    if (reader) {
      tally_ = std::async(std::launch::async, [this, history = std::move(reader)] {
        return history->expected_tally([this] { return cancelled_.load(); });
      });
    }
  }
  ExpectedTally(const ExpectedTally&) = delete;
  ExpectedTally& operator=(const ExpectedTally&) = delete;
  ~ExpectedTally() { cancel(); }

  void cancel() { cancelled_ = true; }

  /// Whether it has ended, after a short wait. Any thread may ask.
  bool has_ended() const {
    constexpr std::chrono::milliseconds patience(50);
    return !tally_.valid() || tally_.wait_for(patience) == std::future_status::ready;
  }

  bool agrees_with(const RecordTally& tally) const {
    return tally_.valid() && tally_.get() == tally;
  }

private:
  std::atomic<bool> cancelled_ = false;
  std::shared_future<std::optional<RecordTally>> tally_;
};

class Verifier {
public:
  Verifier(Match& match, const Watch& watch)
      : match_(&match), watch_(watch), branches_(match.history().branches()) {}

  Verification run(std::size_t threads) {
    const bool is_shared = threads > 1 && count_turns() >= turns_worth_sharing;
    ExpectedTally expected(is_shared ? match_->history().another_reader() : nullptr);
    const auto go_on = [&](const Moment& reached) {
      report_.stopped = watch_.stops_at(reached);
      if (report_.stopped) {
        expected.cancel();
      }
      return !report_.stopped;
    };
    const auto wait_for_tally = [&expected] {
      while (!expected.has_ended()) {
      }
    };
    const std::optional<Checked> shared =
        is_shared ? check_on_threads(*match_, branches_, {threads, go_on, wait_for_tally})
                  : std::nullopt;
    const Checked checked = shared ? *shared : check_in_order();
    report_.branches = checked.branches;
    report_.unplayed_branches = checked.unplayed_branches;
    report_.moves = checked.tally.moves;
    report_.changes = checked.tally.changes;
    if (!report_.stopped && !expected.agrees_with(checked.tally)) {
      std::ranges::move(match_->history().audit(), std::back_inserter(report_.flaws));
    }
    return report_;
  }

private:
  std::int64_t count_turns() const {
    std::int64_t turns = 0;
    for (const Branch& branch : branches_) {
      turns +=
          std::min(branch.tip.turn.number - first_turn_of(branch).number + 1, turns_worth_sharing);
    }
    return turns;
  }

  Checked check_in_order() {
    Checked checked;
    std::map<BranchId, Time> unsound_from;
    for (const Branch& branch : branches_) {
      if (report_.stopped) {
        break;
      }
      ++checked.branches;
      // An inherited flaw has been reported already, and nothing after it can be judged.
      if (branch.fork && unsound_from.contains(branch.fork->parent) &&
          unsound_from.at(branch.fork->parent) <= branch.fork->time()) {
        unsound_from[branch.id] = branch.fork->time();
        continue;
      }
      const auto after_turn = [&](const TurnRecord& turn, const World& /*world*/) {
        report_.stopped = watch_.stops_at({branch.id, turn.turn, turn.last_tick()});
        return !report_.stopped;
      };
      if (auto flaw = check_branch(*match_, branch, first_turn_of(branch), checked, after_turn)) {
        unsound_from[branch.id] = flaw->moment.value().time();
        report_.flaws.push_back(std::move(*flaw));
      }
    }
    return checked;
  }

  Match* match_;
  WatchKeeper watch_;
  std::vector<Branch> branches_;
  Verification report_;
};

}  // namespace

Verification verify(Match& match, const Watch& watch, std::size_t threads) {
  const std::size_t cores = std::min<std::size_t>(platform::usable_cores(), most_threads);
  return Verifier(match, watch).run(threads == 0 ? cores : threads);
}

}  // namespace elsewhen
