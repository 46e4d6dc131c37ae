#include <algorithm>
#include <exception>
#include <new>
#include <optional>
#include <span>
#include <utility>

#include "elsewhen/salvage.h"

#include "commands/commands.h"
#include "usage/common_flags.h"
#include "usage/completion.h"
#include "usage/help.h"
#include "usage/man_page.h"
#include "usage/parser.h"

namespace elsewhen::cli {
namespace {

const Command& command_named(const std::vector<Command>& commands, const std::string& name) {
  std::vector<std::string> known;
  for (const Command& command : commands) {
    if (command.name == name) {
      return command;
    }
    known.emplace_back(command.name);
  }
  if (name.starts_with('-')) {
    throw usage_error("the option '" + name + "' cannot come before a command",
                      "Only --json, --help, --version, --man and --completion can.");
  }
  throw unknown_name("command", name, known);
}

Exit show_page(const std::vector<Line>& page, Console& console) {
  std::string text;
  for (const Line& line : page) {
    console.print(line);
    text += line.text(false) + '\n';
  }
  console.document({{"help", text}});
  return Exit::done;
}

Exit show_text(const std::string& text, Console& console) {
  if (console.wants_json()) {
    console.document({{"text", text}});
  } else {
    console.write(text);
  }
  return Exit::done;
}

/// Answers `--version`, `--man`, `--completion` and `--help`. None for any other first word.
std::optional<Exit> describe_program(const std::string& first, std::vector<std::string> rest,
                                     const std::vector<Command>& commands, Console& console) {
  std::erase(rest, json_flag.name);
  if (first == "--version") {
    console.print("elsewhen " ELSEWHEN_VERSION);
    console.document({{"version", ELSEWHEN_VERSION}});
    return Exit::done;
  }
  if (first == "--man") {
    return show_text(man_page(commands, ELSEWHEN_VERSION), console);
  }
  if (first == "--completion") {
    return show_text(completion_script(commands, rest.empty() ? "" : rest.front()), console);
  }
  if (first == "help" || first == help_flag.name || first == help_flag.alias) {
    return show_page(
        rest.empty() ? overview_page(commands) : help_page(command_named(commands, rest.front())),
        console);
  }
  return std::nullopt;
}

Exit dispatch(std::vector<std::string> words, Console& console) {
  // Known before the parsing, so that an error in the parsing is JSON too.
  const auto divider = std::ranges::find(words, "--");
  console.use_json(std::find(words.begin(), divider, json_flag.name) != divider);
  const auto name =
      std::ranges::find_if(words, [](const std::string& word) { return word != json_flag.name; });

  const std::vector<Command> commands = all_commands();
  if (name == words.end()) {
    for (const Line& line : overview_page(commands)) {
      console.tell(line);
    }
    console.tell({});
    throw usage_error("a command is needed");
  }
  const std::string first = std::move(*name);
  words.erase(name);
  if (const std::optional<Exit> exit = describe_program(first, words, commands, console)) {
    return *exit;
  }

  const Command& command = command_named(commands, first);
  const Arguments arguments = parse(command, words);
  console.use_json(arguments.has(json_flag.name));
  return arguments.has(help_flag.name) ? show_page(help_page(command), console)
                                       : command.perform(arguments, console);
}

Exit exit_for(const Error& error) {
  const ErrorKind kind = error.kind();
  const bool is_the_games_answer = kind == ErrorKind::illegal_move ||
                                   kind == ErrorKind::card_failed ||
                                   kind == ErrorKind::hidden_state;
  return is_the_games_answer ? Exit::no : Exit::refused;
}

Exit run_program(std::span<char*> words) {
  Console console;
  try {
    const Exit exit = dispatch({words.begin(), words.end()}, console);
    console.finish();
    return exit;
  } catch (const Error& error) {
    console.fail(with_remedy(error));
    return exit_for(error);
  } catch (const std::bad_alloc&) {
    console.fail(Error(ErrorKind::storage, "there is not enough memory"));
  } catch (const std::exception& error) {
    console.fail(Error(ErrorKind::bad_input, error.what()));
  }
  return Exit::refused;
}

}  // namespace
}  // namespace elsewhen::cli

int main(int count, char** words) {
  const std::span all(words, static_cast<std::size_t>(count));
  return static_cast<int>(elsewhen::cli::run_program(all.subspan(all.empty() ? 0 : 1)));
}
