#include <utility>

#include <fmt/format.h>

#include "elsewhen/balance.h"

namespace elsewhen {
namespace {

std::string options_that_differ(const Variant& one, const Variant& other) {
  std::vector<std::string> differing;
  for (const auto& [name, value] : one.options.as_map()) {
    if (const Value& theirs = other.options.at(name); value != theirs) {
      differing.push_back(fmt::format("the option {} ({} and {})", to_label(name), to_string(value),
                                      to_string(theirs)));
    }
  }
  return listing(differing);
}

std::string difference_between(const Variant& one, const Variant& other) {
  if (one.rules.version() != other.rules.version()) {
    return fmt::format("the rules ({} of version {}, and {} of version {})", one.rules.name,
                       one.rules.version(), other.rules.name, other.rules.version());
  }
  if (one.options != other.options) {
    return options_that_differ(one, other);
  }
  return one.dealt_to != other.dealt_to ? "the sets that rotate" : "";
}

}  // namespace

std::vector<std::string> differences_between(const Study& one, const Study& other) {
  std::vector<std::string> differences;
  const auto compare = [&](std::string_view what, const auto& first, const auto& second) {
    if (first != second) {
      differences.push_back(fmt::format("{} ({} and {})", what, first, second));
    }
  };
  const auto words = [](const std::vector<std::string>& list) {
    return fmt::format("'{}'", fmt::join(list, ","));
  };
  const auto start = [](const Study& study) {
    return study.position ? study.position->moment + " with the hash " + study.position->fingerprint
                          : "the set-up";
  };
  const auto budgets = [](const Budgets& of) {
    return fmt::format("{}/{}/{}/{}/{}/{}", of.instructions, of.memory, of.depth, of.step_size,
                       of.world_size, of.seconds);
  };
  compare("the number of variants", one.variants.size(), other.variants.size());
  for (std::size_t index = 0; index < one.variants.size() && differences.empty(); ++index) {
    if (std::string what = difference_between(one.variants[index], other.variants[index]);
        !what.empty()) {
      differences.push_back(std::move(what));
    }
  }
  compare("the start", start(one), start(other));
  compare("the seed", one.seed, other.seed);
  compare("the limit on turns", one.turns, other.turns);
  compare("the players", words(one.players), words(other.players));
  if (one.players == other.players && one.scripts != other.scripts) {
    differences.emplace_back("the bots' scripts");
  }
  compare("the stats kept", words(one.stats), words(other.stats));
  if (one.players == other.players && one.keeps_moves != other.keeps_moves) {
    differences.emplace_back("whether moves are kept");
  }
  compare("the budgets", budgets(one.budgets), budgets(other.budgets));
  return differences;
}

}  // namespace elsewhen
