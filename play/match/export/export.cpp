#include "elsewhen/export.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/playthrough.h"
#include "elsewhen/write_map.h"

#include "export_html.h"
#include "export_json.h"
#include "export_pgn.h"
#include "export_sgf.h"
#include "formats/pgn_hooks.h"
#include "formats/sgf_hooks.h"

namespace elsewhen {
namespace {

/// A game's format NAME is written by its hook `NAME.write`.
constexpr std::string_view writer_suffix = ".write";

Moment default_moment(const History& history) {
  return history.branch(history.find_branch("main").value_or(BranchId(1))).tip_moment();
}

void require_format(const Rulebook& rules, std::string_view format) {
  const std::vector<std::string> formats = export_formats(rules);
  if (std::ranges::find(formats, format) == formats.end()) {
    throw Error(ErrorKind::bad_request, fmt::format("this game has no format '{}'", format),
                {.advice = fmt::format("As text it can be written in {}.", listing(formats))});
  }
}

bool is_map_format(std::string_view format) {
  return format == "graphml" || format == "dot";
}

std::string map_text(const World& world, std::string_view format) {
  return format == "dot" ? write_dot(world) : write_graphml(world);
}

}  // namespace

std::vector<std::string> export_formats(const Rulebook& rules) {
  std::set<std::string> formats{"dot", "graphml", "html", "json", "text"};
  if (has_pgn_format(rules)) {
    formats.emplace(pgn_format);
  }
  if (has_sgf_format(rules)) {
    formats.emplace(sgf_format);
  }
  for (const Card* card : rules.cards()) {
    const std::string_view name = card->name.view();
    if (card->kind == CardKind::hook && name.ends_with(writer_suffix)) {
      formats.emplace(name.substr(0, name.size() - writer_suffix.size()));
    }
  }
  return {formats.begin(), formats.end()};
}

std::string export_text(Match& match, std::string_view format, const std::optional<Moment>& at) {
  const Moment shown = at ? *at : default_moment(match.history());
  if (format == "json") {
    return export_json(match, shown, lines_to_export(match.history(), at));
  }
  if (format == "html") {
    return export_html(Outlook(match), lines_to_export(match.history(), at));
  }
  if (format == "text") {
    return write_playthrough(match, shown);
  }
  if (is_map_format(format)) {
    return map_text(match.world_at(shown), format);
  }
  const std::shared_ptr<const Rulebook> rules = match.rules_at(shown);
  require_format(*rules, format);
  if (format == pgn_format && has_pgn_format(*rules)) {
    return export_pgn(match, lines_to_export(match.history(), at));
  }
  if (format == sgf_format && has_sgf_format(*rules)) {
    return export_sgf(match, lines_to_export(match.history(), at));
  }
  const std::string hook = fmt::format("{}{}", format, writer_suffix);
  const Value written = match.ask(shown, hook).value_or(nil);
  if (!written.is(ValueType::text)) {
    throw Error(ErrorKind::card_failed,
                fmt::format("the hook '{}' must return text, not {}", hook, to_string(written)));
  }
  return fmt::format("{}{}", written.view(), written.view().ends_with('\n') ? "" : "\n");
}

std::string export_view(const Outlook& outlook, std::string_view format, const Moment& at) {
  if (format == "json") {
    return export_json(outlook, at);
  }
  if (format == "html") {
    return export_html(outlook, {at});
  }
  if (format == "text") {
    return write_playthrough(outlook, at);
  }
  if (is_map_format(format)) {
    return map_text(outlook.world(at), format);
  }
  throw Error(
      ErrorKind::bad_request,
      "what one viewer saw can be exported only as html, json or text, or as graphml or dot");
}

std::vector<Moment> lines_to_export(const History& history, const std::optional<Moment>& at) {
  if (at) {
    return {*at};
  }
  std::vector<Moment> tips;
  for (const Branch& branch : history.branches()) {
    if (!branch.label.hidden) {
      tips.push_back(branch.tip_moment());
    }
  }
  if (tips.empty()) {
    throw Error(ErrorKind::bad_request, "every branch is hidden, so there is nothing to export",
                {.advice = "Name a moment, or show a branch again."});
  }
  return tips;
}

}  // namespace elsewhen
