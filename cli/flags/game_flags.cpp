#include "game_flags.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/budget_options.h"
#include "elsewhen/bundle.h"
#include "elsewhen/game_on_map.h"
#include "elsewhen/match_file.h"
#include "elsewhen/read_map.h"
#include "elsewhen/spelling.h"
#include "elsewhen/stat_text.h"

#include "console/characters.h"
#include "output_file.h"

namespace elsewhen::cli {
namespace {

Budgets budgets_from(const Arguments& arguments) {
  Budgets budgets;
  for (const BudgetOption& option : budget_options) {
    if (const auto number = arguments.number(option.flag, 1, option.most)) {
      option.set(budgets, *number);
    }
  }
  return budgets;
}

bool is_game(const std::filesystem::path& source) {
  std::error_code missing;
  if (!std::filesystem::exists(source, missing)) {
    return std::ranges::count(example_names(), source.string()) > 0;
  }
  return as_spelt_on_disk(source, "game.lua") ||
         (folded(source.extension().string()) == ".lua" && !looks_like_database(source));
}

}  // namespace

std::shared_ptr<const Rulebook> game_from(const Arguments& arguments,
                                          const std::filesystem::path& game, const GameHost& host,
                                          Console& console) {
  if (!arguments.has(board_flag.name)) {
    return load_game(game, host);
  }
  const std::filesystem::path path = arguments.text(board_flag.name);
  if (arguments.has("--output")) {
    output_from(arguments, path);
  }
  const MapFile map = read_map(path);
  for (const std::string& warning : map.warnings) {
    console.tell("warning: " + warning);
  }
  return game_on_map(*load_game(game, host), map, host);
}

Settings settings_from(const Arguments& arguments) {
  Settings settings;
  for (const std::string& setting : arguments.all("--set")) {
    const std::optional<TypedSetting> typed = setting_from_text(setting);
    if (!typed) {
      throw usage_error(fmt::format("--set takes KEY=VALUE, not '{}'", setting));
    }
    settings[typed->name] = typed->value;
  }
  return settings;
}

GameHost host_from(const Arguments& arguments, Console& console) {
  // Cards see the truth, and so may print it.
  const auto print = [&console, is_muted = arguments.has("--as")](std::string_view text) {
    if (is_muted) {
      return;
    }
    const std::string ended = fmt::format("{}\n", text);
    for (const std::string_view line : lines_of(ended)) {
      console.tell(without_tabs(line));
    }
  };
  return {.budgets = budgets_from(arguments), .print = print};
}

std::size_t threads_from(const Arguments& arguments) {
  constexpr std::int64_t most_threads = 1024;
  return static_cast<std::size_t>(arguments.number("--threads", 1, most_threads).value_or(0));
}

void refuse_game_for_file(const std::filesystem::path& file) {
  if (is_game(file)) {
    throw usage_error(fmt::format("'{}' is a game, and its match needs a file", file.string()),
                      "Name one with -o FILE.");
  }
  if (std::error_code missing; !std::filesystem::exists(file, missing)) {
    throw Error(ErrorKind::bad_input,
                fmt::format("there is no match file, game or example called '{}'", file.string()),
                {.advice = fmt::format("The examples are {}.", listing(example_names()))});
  }
}

void refuse_file_for_game(const std::string& game, std::string advice) {
  if (looks_like_database(game)) {
    throw usage_error(
        fmt::format("'{}' is a database, and -o starts a new match from a game", game),
        std::move(advice));
  }
}

}  // namespace elsewhen::cli
