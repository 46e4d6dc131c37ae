#include <algorithm>

#include <fmt/format.h>

#include "elsewhen/balance.h"
#include "elsewhen/shell_quoted.h"

#include "schedule.h"

/// The commands by which a designer gets at one of a study's matches.

namespace elsewhen {
namespace {

std::string for_a_shell(std::string_view word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@%";
  const bool is_plain = !word.empty() && word.find_first_not_of(plain) == std::string_view::npos;
  return is_plain ? std::string(word) : shell_quoted(word);
}

}  // namespace

std::string command_to_open(const std::filesystem::path& results, std::int64_t number) {
  const std::string path = results.string();
  return fmt::format("elsewhen balance {} --open {} -o match-{}.db",
                     for_a_shell(path.starts_with('-') ? "./" + path : path), number, number);
}

std::string command_to_reproduce(const ResultsFile& results, std::int64_t number) {
  const Study& study = results.study();
  const lab::Fixture fixture = lab::Schedule(study).fixture(number);
  const Variant& variant = study.variants[fixture.variant];
  const auto thinks_by_the_clock = [](const std::string& bot) {
    return bot.find(":time=") != std::string::npos;
  };
  if (variant.run_arguments.empty() || std::ranges::any_of(study.players, thinks_by_the_clock)) {
    return command_to_open(results.path(), number);
  }
  std::vector<std::string> words = variant.run_arguments;
  words.insert(words.begin() + 1, {"-o", fmt::format("failed-{}.db", fixture.seed), "--force",
                                   "--seed", std::to_string(fixture.seed)});
  for (const auto& [option, set] : fixture.sets) {
    words.insert(words.end(), {"--set", fmt::format("{}={}", option, to_label(set))});
  }
  if (!fixture.players.empty()) {
    words.insert(words.end(), {"--players", fmt::format("{}", fmt::join(fixture.players, ","))});
  }
  words.insert(words.end(), {"--turns", std::to_string(study.turns)});
  std::ranges::transform(words, words.begin(), for_a_shell);
  return fmt::format("elsewhen run {}", fmt::join(words, " "));
}

}  // namespace elsewhen
