#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "sections.h"

namespace elsewhen::bench {
namespace {

struct Section {
  std::string_view name;
  void (*measure)(Report&);
};

constexpr auto sections = std::to_array<Section>({
    {"walkers", measure_walkers},
    {"scatter", measure_scatter},
    {"long-match", measure_long_match},
    {"branches", measure_branches},
    {"births", measure_births},
    {"places", measure_places},
#ifdef ELSEWHEN_IDE
    {"ide", measure_ide},
#endif
    {"moves", measure_moves},
    {"playouts", measure_playouts},
    {"import", measure_import},
    {"readers", measure_readers},
    {"matches", measure_matches},
    {"bots", measure_bots},
    {"levels", measure_levels},
    {"script-bots", measure_script_bots},
    {"sleep", measure_sleep},
    {"perft", measure_perft},
    {"balance", measure_balance},
    {"spectators", measure_spectators},
});

int run(const std::vector<std::string_view>& wanted) {
  for (const std::string_view name : wanted) {
    if (std::ranges::count(sections, name, &Section::name) == 0) {
      fmt::print(stderr, "There is no section '{}'. There are:\n", name);
      for (const Section& section : sections) {
        fmt::print(stderr, "  {}\n", section.name);
      }
      return 2;
    }
  }
  Report report;
  for (const Section& section : sections) {
    if (wanted.empty() || std::ranges::count(wanted, section.name) > 0) {
      section.measure(report);
    }
  }
  return report.all_met() ? 0 : 1;
}

}  // namespace
}  // namespace elsewhen::bench

int main(int count, char** values) {
  try {
    return elsewhen::bench::run({values + 1, values + count});
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 2;
  }
}
