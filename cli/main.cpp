#include <algorithm>
#include <exception>
#include <new>
#include <span>
#include <utility>

#include "elsewhen/salvage.h"

#include "command.h"
#include "completion.h"
#include "flags.h"
#include "help.h"
#include "man_page.h"
#include "parser.h"

namespace elsewhen::cli {
namespace {

std::vector<Command> all_commands() {
  return {init_command(),  run_command(),    moves_command(),  play_command(),
          edit_command(),  fork_command(),   branch_command(), note_command(),
          show_command(),  tree_command(),   log_command(),    diff_command(),
          why_command(),   replay_command(), verify_command(), recover_command(),
          sql_command(),   import_command(), export_command(), check_command(),
          test_command(),  perft_command(),  review_command(), balance_command(),
          merge_command(), host_command(),   join_command(),   library_command()};
}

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
  if (first == "--version") {
    console.print("elsewhen " ELSEWHEN_VERSION);
    console.document({{"version", ELSEWHEN_VERSION}});
    return Exit::done;
  }
  if (first == "--man" || first == "--completion") {
    std::erase(words, json_flag.name);
    const std::string text = first == "--man"
                                 ? man_page(commands, ELSEWHEN_VERSION)
                                 : completion_script(commands, words.empty() ? "" : words.front());
    console.wants_json() ? console.document({{"text", text}}) : console.write(text);
    return Exit::done;
  }
  if (first == "help" || first == help_flag.name || first == help_flag.alias) {
    std::erase(words, json_flag.name);
    return show_page(
        words.empty() ? overview_page(commands) : help_page(command_named(commands, words.front())),
        console);
  }

  const Command& command = command_named(commands, first);
  const Arguments arguments = parse(command, words);
  console.use_json(arguments.has(json_flag.name));
  return arguments.has(help_flag.name) ? show_page(help_page(command), console)
                                       : command.perform(arguments, console);
}

Exit exit_for(const Error& error) {
  const ErrorKind kind = error.kind();
  return kind == ErrorKind::illegal_move || kind == ErrorKind::card_failed ||
                 kind == ErrorKind::hidden_state
             ? Exit::no
             : Exit::refused;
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
