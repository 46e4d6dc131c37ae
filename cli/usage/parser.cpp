#include "parser.h"

#include <algorithm>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

#include "elsewhen/spelling.h"

#include "common_flags.h"

namespace elsewhen::cli {
namespace {

constexpr std::string_view end_of_flags = "--";

std::string usage_advice(const Command& command) {
  return fmt::format("The usage is: elsewhen {} {}", command.name, command.forms.front());
}

void declare(CLI::App& app, const Flag& flag) {
  const std::string names =
      flag.alias.empty() ? std::string(flag.name) : fmt::format("{},{}", flag.name, flag.alias);
  CLI::Option* option =
      flag.value.empty() ? app.add_flag(names)->disable_flag_override() : app.add_option(names);
  option->take_all();
}

void read_flag(const CLI::App& app, const Flag& flag, Arguments& arguments) {
  const std::vector<std::string>& values = app.get_option(std::string(flag.name))->results();
  const bool takes_value = !flag.value.empty();
  if (takes_value && !flag.repeats && values.size() > 1) {
    throw usage_error(fmt::format("{} can be given only once", flag.name));
  }
  for (const std::string& value : values) {
    if (takes_value && value.empty()) {
      throw usage_error(fmt::format("the value of {} is empty", flag.name));
    }
    arguments.add(flag.name, value);
  }
}

/// A lone dash and a negative number are no flags.
bool looks_like_flag(const std::string& word) {
  return word.size() > 1 && word[0] == '-' && !is_ascii_digit(word[1]);
}

Error unknown_flag(const Command& command, const std::string& word) {
  std::vector<std::string> known;
  for (const Flag& flag : flags_of(command)) {
    known.emplace_back(flag.name);
  }
  const bool may_be_operand =
      command.operands.back().count != Operand::Count::one || !word.starts_with(end_of_flags);
  return usage_error(fmt::format("'{}' has no option '{}'", command.name, word),
                     fmt::format("There are {}.{}", listing(known),
                                 may_be_operand ? fmt::format(" If that is a {}, put -- before it.",
                                                              command.operands.back().name)
                                                : ""));
}

/// Picks the operands out of the words that were no known flag or its value.
std::vector<std::string> operands_among(const Command& command, std::vector<std::string> words) {
  const auto divider = std::ranges::find(words, end_of_flags);
  if (const auto flag = std::find_if(words.begin(), divider, looks_like_flag); flag != divider) {
    throw unknown_flag(command, *flag);
  }
  const Operand& last = command.operands.back();
  if (divider == words.end() || (divider + 1 == words.end() && last.count != Operand::Count::one)) {
    return words;  // With nothing after it, `--` can only be meant as it stands.
  }
  // In `e4 -- d4` it may be a null move, and dropping it would play another game.
  if (divider - words.begin() >= std::ssize(command.operands) &&
      last.count == Operand::Count::one_or_more &&
      std::none_of(divider + 1, words.end(), looks_like_flag)) {
    throw usage_error(fmt::format("'--' could be a {} here, or the end of the options", last.name),
                      fmt::format("Put a -- before the first {}.", last.name));
  }
  words.erase(divider);
  return words;
}

void read_operands(const Command& command, const std::vector<std::string>& words,
                   Arguments& arguments) {
  auto word = words.begin();
  for (const Operand& operand : command.operands) {
    if (word == words.end() && operand.count != Operand::Count::at_most_one) {
      throw usage_error(fmt::format("{} is missing", operand.name), usage_advice(command));
    }
    for (bool wanted = true; wanted && word != words.end(); ++word) {
      arguments.add(operand.name, *word);
      wanted = operand.count == Operand::Count::one_or_more;
    }
  }
  if (word != words.end()) {
    throw usage_error(fmt::format("'{}' is one argument too many for '{}'", *word, command.name),
                      "Quote text that holds spaces. " + usage_advice(command));
  }
}

}  // namespace

Arguments parse(const Command& command, const std::vector<std::string>& words) {
  // CLI11 gets no positionals, as it would split one that is written like "[a,b]".
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  const std::vector<Flag> flags = flags_of(command);
  for (const Flag& flag : flags) {
    declare(app, flag);
  }
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError&) {
    const auto unfinished = std::ranges::find_if(flags, [&words](const Flag& flag) {
      return !flag.value.empty() && (words.back() == flag.name || words.back() == flag.alias);
    });
    throw usage_error(
        unfinished == flags.end()
            ? "an option lacks its value, or has one and takes none"
            : fmt::format("{0} needs a value, as in {0} {1}", words.back(), unfinished->value),
        usage_advice(command));
  }

  Arguments arguments;
  for (const Flag& flag : flags) {
    read_flag(app, flag, arguments);
  }
  if (!arguments.has(help_flag.name)) {
    read_operands(command, operands_among(command, app.remaining()), arguments);
  }
  return arguments;
}

}  // namespace elsewhen::cli
