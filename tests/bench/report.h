#pragma once

#include <chrono>
#include <functional>
#include <string_view>
#include <vector>

namespace elsewhen::bench {

struct Pair {
  double baseline = 0;
  double figure = 0;
};

/// Prints figures as a table, and remembers whether each met its target.
class Report {
public:
  static void heading(std::string_view text);
  static void figure(std::string_view what, double value, std::string_view unit);

  void at_least(std::string_view what, double value, std::string_view unit, double target);
  void at_most(std::string_view what, double value, std::string_view unit, double target);
  void judge(std::string_view what, std::string_view value, std::string_view target, bool met);

  /// Prints a baseline and a figure on one row, and judges the ratio of the figure to it.
  void within(std::string_view what, const Pair& pair, std::string_view unit, double times);
  static void beside(std::string_view what, const Pair& pair, std::string_view unit);

  bool all_met() const { return all_met_; }

private:
  bool all_met_ = true;
};

double median(std::vector<double> values);

/// The medians of two measurements, each of which is given the round's number. Taking turns gives
/// both the same share of whatever else the machine is doing.
Pair in_turns(int rounds, const std::function<double(int)>& baseline,
              const std::function<double(int)>& figure);

/// Of this thread, so far.
double processor_seconds();

/// Seconds by the clock.
template <typename Work>
double time_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace elsewhen::bench
