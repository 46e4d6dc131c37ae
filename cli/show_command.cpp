#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/board.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

#include "entity_listing.h"
#include "flags.h"
#include "scoreboard.h"
#include "shapes.h"
#include "wording.h"

namespace elsewhen::cli {
namespace {

/// All that is shown of one moment.
struct View {
  Moment at;
  std::string game;
  std::optional<TextBoard> board;
  std::vector<Note> notes;
  World world;
  Look look;
};

/// The plain look, if the rules do not load here: the stats can be shown all the same.
Look look_of(Match& match, const std::string& version) {
  try {
    return Look(match.shelf().get(version)->look());
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::damaged) {
      throw;
    }
    return {};
  }
}

View view_from(const Arguments& arguments, Match& match) {
  const Moment at = moment_from(arguments, match);
  const bool as_player = player_from(arguments, match, at).has_value();
  const std::string version = rules_version(match.world_at(after_set_up(match, at)));
  View view{at,
            match.shelf().source(version).name,
            text_board(match, at),
            match.notes(at.branch),
            match.world_at(at),
            look_of(match, version)};
  std::erase_if(view.notes, [&at](const Note& note) { return note.moment.time() != at.time(); });
  if (as_player) {
    view.world.put(world_entity, keys::seed, nil);
  }
  return view;
}

void print_board(const TextBoard& board, Console& console) {
  std::size_t label_width = 0;
  std::size_t cell_width = 1;
  for (std::size_t y = 0; y < board.cells.size(); ++y) {
    label_width = std::max(label_width, Line(board.row_labels[y]).width());
    for (std::size_t x = 0; x < board.cells[y].size(); ++x) {
      cell_width = std::max(
          {cell_width, Line(board.cells[y][x]).width(), Line(board.column_labels[x]).width()});
    }
  }
  const auto print_row = [&](const std::string& label, const std::vector<std::string>& cells,
                             Style style) {
    Line line =
        Line().indent(2 + label_width - Line(label).width()).add(label, styles::faint).add(" ");
    for (const std::string& text : cells) {
      const Line cell(text, text == "." ? styles::faint : style);
      line.indent(1 + cell_width - cell.width()).append(cell);
    }
    console.print(line);
  };
  print_row("", board.column_labels, styles::faint);
  for (std::size_t y = 0; y < board.cells.size(); ++y) {
    print_row(board.row_labels[y], board.cells[y], styles::strong);
  }
}

void print_view(const Match& match, const View& view, bool all, Console& console) {
  console.print(Line(view.game, styles::strong).add(" at ").append(moment_line(match, view.at)));
  if (view.board) {
    console.print();
    print_board(*view.board, console);
  }
  if (has_finished(view.world) || player_to_move(view.world)) {
    console.print();
    print_status(console, view.world);
    print_players(console, view.world, view.look);
  }
  print_figures(console, view.world);
  if (!view.notes.empty()) {
    console.print();
    console.print(Line("notes", styles::strong));
    print_notes(
        console, view.notes, [](const Note&) { return Row(); }, 2);
  }
  print_entities(console, view.world, view.board.has_value(), all);
}

Json board_json(const TextBoard& board) {
  const auto row_json = [](const std::vector<std::string>& row) {
    return Json::array(row, Json::text_or_null);
  };
  return Json::object({{"columns", Json::array(board.column_labels)},
                       {"rows", Json::array(board.row_labels)},
                       {"cells", Json::array(board.cells, row_json)}});
}

Json standing_json(const Standing& standing) {
  return Json::object({{"player", standing.player.view()},
                       {"rank", standing.rank ? Json(*standing.rank) : Json()},
                       {"score", Json::value(standing.score)}});
}

Json::Fields view_fields(const Match& match, const View& view) {
  Json::Fields entities;
  for (const EntityId& entity : view.world.entities()) {
    Json::Fields stats;
    for (const auto& [key, value] : view.world.stats(entity)) {
      stats.emplace_back(key.str(), Json::value(value));
    }
    entities.emplace_back(entity.str(), Json::object(stats));
  }
  return Json::Fields{{"at", moment_json(match, view.at)},
                      {"game", view.game},
                      {"hash", to_hex(view.world.hash())}} +
         status_fields(view.world) +
         Json::Fields{
             {"standings", Json::array(standings_of(view.world), standing_json)},
             {"players", players_json(view.world, view.look)},
             {"figures", figures_json(view.world)},
             {"board", view.board ? board_json(*view.board) : Json()},
             {"notes", Json::array(view.notes,
                                   [&match](const Note& note) { return note_json(match, note); })},
             {"entities", Json::object(entities)}};
}

Exit show(const Arguments& arguments, Console& console) {
  Match match = open_match(arguments, console, Access::read);
  const View view = view_from(arguments, match);
  if (console.wants_json()) {
    console.document(view_fields(match, view));
  } else {
    print_view(match, view, arguments.has("--all"), console);
  }
  return Exit::done;
}

}  // namespace

Command show_command() {
  return {.name = "show",
          .summary = "show the board and the stats at a moment",
          .forms = {"FILE [--at MOMENT] [--as PLAYER] [--all]"},
          .details =
              "Draws the grid, if the places make one, then whose move it is, the players'\n"
              "teams and resources, the figures, the notes and the stats. --json holds every stat.",
          .operands = {{"FILE"}},
          .flags = {at_flag,
                    {"--as", "PLAYER", "as this player may see it: without the seed"},
                    {"--all", "", "in full, with portals, rules and the engine's stats"}},
          .runs_cards = true,
          .examples = {"match.db", "match.db --at main@12.5 --all"},
          .perform = show};
}

}  // namespace elsewhen::cli
