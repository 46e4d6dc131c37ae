#include "help.h"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "elsewhen/bundle.h"

#include "common_flags.h"
#include "console/characters.h"

namespace elsewhen::cli {
namespace {

void add_section(std::vector<Line>& page, std::string_view title, const std::vector<Row>& rows) {
  page.emplace_back();
  page.emplace_back(title, styles::strong);
  std::ranges::move(table_lines(rows, 2), std::back_inserter(page));
}

Row flag_row(const Flag& flag) {
  Line usage;
  if (flag.alias.size() == 2) {
    usage.add(flag.alias, styles::name).add(", ");
  }
  usage.add(flag.name, styles::name);
  if (!flag.value.empty()) {
    usage.add(" ").add(flag.value);
  }
  return {usage, flag.help};
}

std::vector<Row> invocations(const Command& command, const std::vector<std::string_view>& endings) {
  std::vector<Row> rows;
  rows.reserve(endings.size());
  for (const std::string_view ending : endings) {
    rows.push_back({fmt::format("elsewhen {} {}", command.name, ending)});
  }
  return rows;
}

}  // namespace

std::vector<Line> overview_page(const std::vector<Command>& commands) {
  std::vector<Line> page{
      "Elsewhen plays turn-based games and keeps their whole history in SQLite."};
  add_section(page, "Usage",
              {{"elsewhen COMMAND ARGUMENT... [--json]"},
               {"elsewhen COMMAND --help"},
               {"elsewhen --version | --man | --completion bash|zsh|fish"}});
  std::vector<Row> rows;
  rows.reserve(commands.size());
  for (const Command& command : commands) {
    rows.push_back({Line(command.name, styles::name), command.summary});
  }
  add_section(page, "Commands", rows);
  add_section(page, "Arguments",
              {{"GAME", "a .lua file, a folder with game.lua, or one of the examples:"},
               {"", listing(example_names())},
               {"FILE", "a match file"},
               {"MOMENT", "main (its tip), main@12 (the end of turn 12) or main@12.5 (tick 5)"}});
  add_section(page, "Examples",
              {{"elsewhen run connect-four -o match.db --turns 6"},
               {"elsewhen run match.db --at main@3 --name what-if"},
               {"elsewhen tree match.db"}});
  return page;
}

std::vector<Line> help_page(const Command& command) {
  std::vector<Line> page{fmt::format("elsewhen {}: {}", command.name, command.summary)};
  add_section(page, "Usage", invocations(command, command.forms));
  page.emplace_back();
  for (const std::string_view line : lines_of(command.details)) {
    page.emplace_back(line);
  }

  std::vector<Row> rows;
  rows.reserve(command.flags.size());
  for (const Flag& flag : command.flags) {
    rows.push_back(flag_row(flag));
  }
  rows.insert(rows.end(), {flag_row(json_flag), flag_row(help_flag)});
  add_section(page, "Options", rows);
  if (command.runs_cards) {
    rows.clear();
    for (const Flag& flag : budget_flags) {
      rows.push_back(flag_row(flag));
    }
    add_section(page, "Budgets, which stop a runaway game", rows);
  }
  add_section(page, "Examples", invocations(command, command.examples));
  return page;
}

}  // namespace elsewhen::cli
