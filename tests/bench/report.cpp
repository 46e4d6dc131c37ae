#include "report.h"

#include <algorithm>
#include <cstdio>
#include <string>

#include <fmt/core.h>

#include "elsewhen/platform/this_thread.h"

namespace elsewhen::bench {
namespace {

std::string with_unit(double value, std::string_view unit) {
  const int decimals = (value < 100 ? 1 : 0) + (value < 10 ? 1 : 0);
  return fmt::format("{:.{}f} {}", value, decimals, unit);
}

void row(std::string_view what, std::string_view value, std::string_view verdict) {
  fmt::print("  {:<54} {:<26} {}\n", what, value, verdict);
  std::fflush(stdout);
}

std::string against(const Pair& pair, std::string_view unit) {
  return fmt::format("{}against {}", with_unit(pair.figure, ""), with_unit(pair.baseline, unit));
}

}  // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

double processor_seconds() {
  return std::chrono::duration<double>(platform::processor_time()).count();
}

Pair in_turns(int rounds, const std::function<double(int)>& baseline,
              const std::function<double(int)>& figure) {
  std::vector<double> baselines;
  std::vector<double> figures;
  for (int round = 0; round < rounds; ++round) {
    baselines.push_back(baseline(round));
    figures.push_back(figure(round));
  }
  return {.baseline = median(baselines), .figure = median(figures)};
}

void Report::heading(std::string_view text) {
  fmt::print("\n{}\n", text);
}

void Report::figure(std::string_view what, double value, std::string_view unit) {
  row(what, with_unit(value, unit), "");
}

void Report::at_least(std::string_view what, double value, std::string_view unit, double target) {
  judge(what, with_unit(value, unit), fmt::format("at least {}", target), value >= target);
}

void Report::at_most(std::string_view what, double value, std::string_view unit, double target) {
  judge(what, with_unit(value, unit), fmt::format("at most {}", target), value <= target);
}

void Report::within(std::string_view what, const Pair& pair, std::string_view unit, double times) {
  const double ratio = pair.figure / pair.baseline;
  judge(what, against(pair, unit), fmt::format("{:.2f} times, at most {}", ratio, times),
        ratio <= times);
}

void Report::beside(std::string_view what, const Pair& pair, std::string_view unit) {
  row(what, against(pair, unit), fmt::format("{:.2f} times", pair.figure / pair.baseline));
}

void Report::judge(std::string_view what, std::string_view value, std::string_view target,
                   bool met) {
  all_met_ = all_met_ && met;
  row(what, value, fmt::format("{}: {}", target, met ? "met" : "MISSED"));
}

}  // namespace elsewhen::bench
