#include "completion.h"

#include <algorithm>

#include <fmt/format.h>

#include "elsewhen/bundle.h"
#include "elsewhen/shell_quoted.h"

#include "common_flags.h"

namespace elsewhen::cli {
namespace {

/// The words that its operands may be, beside files.
std::string operands_of(const Command& command) {
  const bool takes_a_game = std::ranges::any_of(
      command.operands, [](const Operand& operand) { return operand.name.starts_with("GAME"); });
  return takes_a_game ? fmt::format("{}", fmt::join(example_names(), " ")) : "";
}

std::string for_bash(const std::vector<Command>& commands) {
  std::vector<std::string_view> names;
  std::string cases;
  for (const Command& command : commands) {
    names.push_back(command.name);
    std::vector<std::string_view> flags;
    std::string with_values = " ";
    for (const Flag& flag : flags_of(command)) {
      flags.push_back(flag.name);
      with_values += flag.value.empty() ? "" : fmt::format("{} {} ", flag.name, flag.alias);
    }
    cases += fmt::format("    {}) flags='{}' with_values='{}' operands='{}' ;;\n", command.name,
                         fmt::join(flags, " "), with_values, operands_of(command));
  }
  return fmt::format(R"sh(_elsewhen() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} flags='' with_values='' operands=''
  COMPREPLY=()
  if ((COMP_CWORD == 1)); then
    mapfile -t COMPREPLY < <(compgen -W '{} --help --version' -- "$word")
    return
  fi
  case ${{COMP_WORDS[1]}} in
{}  esac
  if [[ $with_values == *" ${{COMP_WORDS[COMP_CWORD - 1]}} "* ]]; then
    return
  elif [[ $word == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$flags" -- "$word")
  elif [[ -n $operands ]]; then
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -f -W "$operands" -- "$word")
  fi
}}
complete -o default -F _elsewhen elsewhen
)sh",
                     fmt::join(names, " "), cases);
}

std::string for_zsh(const std::vector<Command>& commands) {
  std::string summaries;
  std::string cases;
  for (const Command& command : commands) {
    summaries +=
        fmt::format("  {}\n", shell_quoted(fmt::format("{}:{}", command.name, command.summary)));
    cases += fmt::format("  {}) _arguments", command.name);
    for (const Flag& flag : flags_of(command)) {
      std::string help(flag.help);
      std::erase_if(help, [](char sign) { return sign == '[' || sign == ']'; });
      const std::string value = flag.value.empty() ? "" : fmt::format(":{}:_files", flag.value);
      cases += " \\\n    " + shell_quoted(fmt::format("{}{}[{}]{}", flag.repeats ? "*" : "",
                                                      flag.name, help, value));
    }
    cases +=
        fmt::format(" \\\n    '*:argument:{{compadd -- {}; _files}}' ;;\n", operands_of(command));
  }
  return fmt::format(R"sh(#compdef elsewhen
local -a commands=(
{})
if ((CURRENT == 2)); then
  _describe command commands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                     summaries, cases);
}

std::string for_fish(const std::vector<Command>& commands) {
  std::string script;
  for (const Command& command : commands) {
    script += fmt::format("complete -c elsewhen -f -n __fish_use_subcommand -a {} -d {}\n",
                          command.name, shell_quoted(command.summary));
    const std::string after =
        fmt::format("complete -c elsewhen -n '__fish_seen_subcommand_from {}'", command.name);
    if (const std::string operands = operands_of(command); !operands.empty()) {
      script += fmt::format("{} -a '{}'\n", after, operands);
    }
    for (const Flag& flag : flags_of(command)) {
      script += fmt::format("{} -l {}{} -d {}\n", after, flag.name.substr(2),
                            flag.value.empty() ? "" : " -r", shell_quoted(flag.help));
    }
  }
  return script;
}

}  // namespace

std::string completion_script(const std::vector<Command>& commands, const std::string& shell) {
  if (shell == "bash") {
    return for_bash(commands);
  }
  if (shell == "zsh") {
    return for_zsh(commands);
  }
  if (shell == "fish") {
    return for_fish(commands);
  }
  throw unknown_name("completion for", shell, {"bash", "zsh", "fish"});
}

}  // namespace elsewhen::cli
