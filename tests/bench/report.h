#pragma once

#include <chrono>
#include <string_view>

namespace elsewhen::bench {

/// Prints figures as a table, and remembers whether each met its target.
class Report {
public:
  static void heading(std::string_view text);
  static void figure(std::string_view what, double value, std::string_view unit);

  void at_least(std::string_view what, double value, std::string_view unit, double target);
  void at_most(std::string_view what, double value, std::string_view unit, double target);
  void judge(std::string_view what, std::string_view value, std::string_view target, bool met);

  bool all_met() const { return all_met_; }

private:
  bool all_met_ = true;
};

/// Seconds by the clock.
template <typename Work>
double time_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace elsewhen::bench
