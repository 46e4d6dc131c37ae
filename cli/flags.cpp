#include "flags.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/branch_names.h"
#include "elsewhen/bundle.h"
#include "elsewhen/draft.h"
#include "elsewhen/spelling.h"
#include "elsewhen/standings.h"
#include "elsewhen/stat_text.h"

#include "characters.h"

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

/// Whether a card's failure in this match could tell a viewer something hidden.
bool has_secrets(Match& match) {
  return std::ranges::any_of(match.history().branches(), [&match](const Branch& branch) {
    return Draft(match, branch.tip_moment(), {}).referee().has_facades();
  });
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

Match open_match(const Arguments& arguments, Console& console, Access access) {
  return Match::open(arguments.text("FILE"), access, host_from(arguments, console));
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

Moment moment_from(const Arguments& arguments, const Match& match) {
  return match.find(arguments.text("--at", "main"));
}

Moment moment_from(const Arguments& arguments, const Outlook& outlook) {
  return outlook.find(arguments.text("--at", "main"));
}

bool names_whole_branch(const Arguments& arguments, const Match& match) {
  return match.history().find_branch(arguments.text("--at", "main")).has_value();
}

Moment after_set_up(const Match& match, const Moment& at) {
  const Tick set_up = match.history().moves(at.branch, Turn(0)).front().last_tick;
  return at.time() < Time{Turn(0), set_up} ? Moment{at.branch, Turn(0), set_up} : at;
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

Exit with_outlook(const Arguments& arguments, Console& console, Access access,
                  const std::function<Exit(const Outlook&)>& work) {
  Match match = open_match(arguments, console, access);
  if (!arguments.has("--as")) {
    return work(Outlook(match));
  }
  try {
    return work(Outlook(match, EntityId(arguments.text("--as"))));
  } catch (const Error& error) {
    const bool is_of_a_card =
        error.kind() == ErrorKind::card_failed || error.kind() == ErrorKind::hidden_state;
    if (!is_of_a_card || !has_secrets(match)) {
      throw;
    }
    throw Error(error.kind(), "a card failed, and nothing was changed",
                {.advice = "Its message may tell a secret, so it is shown only without --as."});
  }
}

Moment players_moment_from(const Arguments& arguments, const Outlook& outlook) {
  Match& match = outlook.match();
  if (const std::optional<EntityId>& player = outlook.viewer()) {
    const std::string at = arguments.text("--at", "main");
    require_player(match.world_at(match.find(without_turn(at))), *player);
  }
  return moment_from(arguments, outlook);
}

Look look_at(Match& match, const Moment& at) {
  try {
    return Look(match.rules_at(at)->look());
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::damaged) {
      throw;
    }
    return {};
  }
}

std::filesystem::path output_from(const Arguments& arguments, const std::filesystem::path& input) {
  std::filesystem::path output = arguments.text("--output");
  std::error_code missing;
  if (std::filesystem::equivalent(output, input, missing)) {
    throw usage_error(fmt::format("-o names '{}', which is the input", output.string()),
                      "Choose another name.");
  }
  if (std::filesystem::is_directory(output, missing)) {
    throw usage_error(fmt::format("-o names '{}', which is a folder", output.string()),
                      "Give the name of a file.");
  }
  if (std::filesystem::exists(output, missing) && !arguments.has("--force")) {
    throw usage_error(fmt::format("'{}' exists already", output.string()),
                      "Choose another name, or replace it with --force.");
  }
  return output;
}

}  // namespace elsewhen::cli
