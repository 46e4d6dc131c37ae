#include "report.h"

#include <cstdio>
#include <string>

#include <fmt/core.h>

namespace elsewhen::bench {
namespace {

std::string with_unit(double value, std::string_view unit) {
  const int decimals = (value < 100 ? 1 : 0) + (value < 10 ? 1 : 0);
  return fmt::format("{:.{}f} {}", value, decimals, unit);
}

void row(std::string_view what, std::string_view value, std::string_view verdict) {
  fmt::print("  {:<54} {:<22} {}\n", what, value, verdict);
  std::fflush(stdout);
}

}  // namespace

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

void Report::judge(std::string_view what, std::string_view value, std::string_view target,
                   bool met) {
  all_met_ = all_met_ && met;
  row(what, value, fmt::format("{}: {}", target, met ? "met" : "MISSED"));
}

}  // namespace elsewhen::bench
