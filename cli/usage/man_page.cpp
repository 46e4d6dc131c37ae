#include "man_page.h"

#include <fmt/core.h>

#include "common_flags.h"
#include "console/characters.h"

namespace elsewhen::cli {
namespace {

constexpr std::string_view opening = R"(.SH NAME
elsewhen \- play turn-based games and keep their whole history in SQLite
.SH SYNOPSIS
.B elsewhen
.IR "COMMAND ARGUMENT" ...
.RB [ \-\-json ]
.SH DESCRIPTION
Every change of state is a row in a match file,
so any match can be rewound, branched, replayed under other rules and queried.
.TP
.I GAME
A .lua file, a folder with game.lua, or the name of a bundled example.
.TP
.I FILE
A match file.
.TP
.I MOMENT
.B main
(its tip),
.B main@12
(the end of turn 12) or
.B main@12.5
(after its fifth tick).
)";

constexpr std::string_view closing = R"(.SH EXIT STATUS
.TP
0
Done.
.TP
1
The answer is no: an illegal move, a failing card, a flaw.
.TP
2
Bad usage, or a file that cannot be read or written.
.TP
130
Stopped by Ctrl+C or SIGTERM.
.SH ENVIRONMENT
.TP
.B ELSEWHEN_LIBRARY
The library of matches, in the place of ~/.local/share/elsewhen/library.db.
.TP
.B ELSEWHEN_NAME
Your name in hosted matches, in the place of your login.
.TP
.B NO_COLOR
Turns colours off.
.SH FILES
.TP
.I PREFIX/share/elsewhen
The manual, which starts at README.md, the examples and the shared Lua library.
The Debian package's prefix is /usr.
.SH SEE ALSO
.BR elsewhen\-ide (1),
.BR sqlite3 (1)
)";

/// As text that roff will not take for a request, and whose dashes and quotes can be copied.
std::string plain(std::string_view text) {
  std::string escaped = "\\&";
  for (const char sign : text) {
    if (sign == '\\') {
      escaped += "\\e";
    } else if (sign == '\'') {
      escaped += "\\(aq";
    } else {
      escaped.append(sign == '-' ? "\\" : "").push_back(sign);
    }
  }
  return escaped;
}

std::string entry_of(const Flag& flag) {
  const std::string alias = flag.alias.size() == 2 ? plain(flag.alias) + ", " : "";
  return fmt::format(".TP\n\\fB{}{}\\fR \\fI{}\\fR\n{}\n", alias, plain(flag.name),
                     plain(flag.value), plain(flag.help));
}

std::string invocation_lines(const Command& command, const std::vector<std::string_view>& endings) {
  std::string lines;
  for (const std::string_view ending : endings) {
    lines += fmt::format("\\fBelsewhen {}\\fR {}\n.br\n", command.name, plain(ending));
  }
  return lines;
}

std::string section_of(const Command& command) {
  std::string section = fmt::format(".SS {}: {}\n{}.PP\n", command.name, plain(command.summary),
                                    invocation_lines(command, command.forms));
  for (const std::string_view line : lines_of(command.details)) {
    section += plain(line) + '\n';
  }
  for (const Flag& flag : command.flags) {
    section += entry_of(flag);
  }
  return section + ".PP\nFor example:\n.RS\n" + invocation_lines(command, command.examples) +
         ".RE\n";
}

}  // namespace

std::string man_page(const std::vector<Command>& commands, std::string_view version) {
  std::string page =
      fmt::format(".TH ELSEWHEN 1 \"\" \"Elsewhen {}\"\n.ad l\n.nh\n{}.SH OPTIONS\n{}{}", version,
                  opening, entry_of(json_flag), entry_of(help_flag));
  page += ".PP\nThe commands that run cards take budgets, which stop a runaway game:\n";
  for (const Flag& flag : budget_flags) {
    page += entry_of(flag);
  }
  page += ".SH COMMANDS\n";
  for (const Command& command : commands) {
    page += section_of(command);
  }
  return page.append(closing);
}

}  // namespace elsewhen::cli
