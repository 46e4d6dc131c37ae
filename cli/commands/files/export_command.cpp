#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/export.h"
#include "elsewhen/extract.h"

#include "commands/commands.h"
#include "flags/match_flags.h"
#include "flags/output_file.h"

namespace elsewhen::cli {
namespace {

constexpr std::string_view match_format = "match";

void export_match(const Arguments& arguments, const Match& match,
                  const std::filesystem::path& file) {
  std::vector<Moment> lines;
  for (const std::string& at : arguments.all("--at")) {
    lines.push_back(match.find(at));
  }
  if (lines.empty()) {
    lines = lines_to_export(match.history());
  }
  extract(match.history(), lines, *create_match_file(file, arguments.has("--force")));
}

/// Throws an Error that lists the formats, unless the one asked for is among them.
void require_format(const Arguments& arguments, Match& match, const std::optional<Moment>& at) {
  const std::string format = arguments.text("--format");
  if (format == "html" || format == "json" || format == "graphml" || format == "dot") {
    return;  // These need no rules, so they work even where those cannot be loaded.
  }
  const auto rules = match.rules_at(at.value_or(match.history().branches().at(0).tip_moment()));
  std::vector<std::string> known = export_formats(*rules);
  if (std::ranges::count(known, format) > 0) {
    return;
  }
  known.emplace_back(match_format);
  throw usage_error(
      format.empty() ? "'export' needs a --format"
                     : fmt::format("there is no format '{}' for {}", format, rules->source().name),
      fmt::format("There are {}.", listing(known)));
}

std::string exported_text(const Arguments& arguments, const Outlook& outlook) {
  Match& match = outlook.match();
  if (arguments.all("--at").size() > 1) {
    throw usage_error("--at can be given only once, except with --format match");
  }
  if (outlook.viewer()) {
    return export_view(outlook, arguments.text("--format"), moment_from(arguments, outlook));
  }
  const std::optional<Moment> at =
      arguments.has("--at") ? std::optional(moment_from(arguments, match)) : std::nullopt;
  require_format(arguments, match, at);
  return export_text(match, arguments.text("--format"), at);
}

Exit write_out(const Arguments& arguments, const Outlook& outlook, Console& console) {
  const std::string format = arguments.text("--format");
  if (format == match_format) {
    arguments.refuse({"--as"}, "to a match file, which holds everything");
  }
  if (!arguments.has("--output")) {
    arguments.refuse({"--force"}, "without -o");
    if (format == match_format) {
      throw usage_error("--format match writes a match file", "Name one with -o OUT.");
    }
    const std::string text = exported_text(arguments, outlook);
    if (console.wants_json()) {
      console.document({{"format", format}, {"file", {}}, {"text", text}});
    } else {
      console.write(text);
    }
    return Exit::done;
  }

  const std::filesystem::path file = output_from(arguments, arguments.text("FILE"));
  if (format == match_format) {
    export_match(arguments, outlook.match(), file);
  } else {
    write_file(file, exported_text(arguments, outlook));
  }
  console.print(fmt::format("Wrote {}.", file.string()));
  console.document({{"format", format}, {"file", file.string()}, {"text", {}}});
  return Exit::done;
}

Exit export_games(const Arguments& arguments, Console& console) {
  return with_outlook(arguments, console, Access::read, [&](const Outlook& outlook) {
    return write_out(arguments, outlook, console);
  });
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .summary =
              "write a match as a web page, text, a record, a graph, JSON or a smaller match file",
          .forms = {"FILE --format FORMAT [--at MOMENT] [--as VIEWER] [-o OUT]"},
          .details =
              "Writes every branch that is not hidden, or with --at only the line that leads to\n"
              "that moment. The format match makes a new match file, and takes --at repeatedly.\n"
              "The format text is one line as a playthrough, which `elsewhen test` can replay.\n"
              "The formats graphml and dot hold the board at one moment. The format html is a\n"
              "replay on one page, for people who have installed nothing.",
          .operands = {{"FILE"}},
          .flags = {{"--format", "FORMAT",
                     "html, text, json, graphml, dot, match, or the game's own: pgn, fen, sgf"},
                    {.name = "--at",
                     .value = "MOMENT",
                     .help = "BRANCH, BRANCH@TURN or BRANCH@TURN.TICK",
                     .repeats = true},
                    {"--as", "VIEWER",
                     "as this viewer saw it; only for html, json, text, graphml and dot"},
                    output_flag("OUT", "write to this file instead of standard output"),
                    force_flag},
          .runs_cards = true,
          .examples = {"match.db --format html -o match.html", "study.db --format pgn -o study.pgn",
                       "study.db --format fen --at main@20",
                       "study.db --format match --at main --at main-3 -o two.db"},
          .perform = export_games};
}

}  // namespace elsewhen::cli
