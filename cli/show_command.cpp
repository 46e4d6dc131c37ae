#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/board.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

#include "flags.h"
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
};

View view_from(const Arguments& arguments, Match& match) {
  const Moment at = moment_from(arguments, match);
  const bool as_player = player_from(arguments, match, at).has_value();
  const std::string version = rules_version(match.world_at(after_set_up(match, at)));
  View view{at, match.shelf().source(version).name, text_board(match, at), match.notes(at.branch),
            match.world_at(at)};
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

void print_standings(const World& world, Console& console) {
  std::vector<Row> rows;
  for (const Standing& standing : standings_of(world)) {
    rows.push_back({standing.player.view(), fmt::format("rank {}", standing.rank.value_or(0)),
                    "score " + to_string(standing.score)});
  }
  console.print_table(rows, 2);
}

/// With the type first, and without the kind, which the heading gives.
std::vector<Stat> stats_to_show(const View& view, const EntityId& entity, bool all) {
  std::vector<Stat> stats = view.world.stats(entity);
  std::erase_if(stats, [all](const Stat& stat) {
    return stat.key == keys::kind ||
           (!all && stat.key.view().starts_with('_') && stat.key != keys::member_of);
  });
  std::ranges::stable_partition(stats, [](const Stat& stat) { return stat.key == keys::type; });
  return stats;
}

/// Whether there is nothing to tell of the entity but what the board shows.
bool is_bare(const View& view, const EntityId& entity, const std::vector<Stat>& stats) {
  const auto holds_only = [&stats](const std::vector<Stat>& usual) {
    return std::ranges::all_of(
        stats, [&usual](const Stat& stat) { return std::ranges::count(usual, stat) > 0; });
  };
  const World& world = view.world;
  if (world.is(entity, kinds::place)) {
    return view.board && !stats.empty() &&
           holds_only(
               {{keys::x, world.get(entity, keys::x)}, {keys::y, world.get(entity, keys::y)}});
  }
  return entity == world_entity && stats.empty();
}

void print_entities(const View& view, const Text& kind, bool all, Console& console) {
  // On a screen, a longer list would push the board out of sight.
  constexpr std::size_t screenful = 32;
  std::vector<Row> rows;
  std::size_t left_out = 0;
  for (const EntityId& entity : view.world.all(kind)) {
    const std::vector<Stat> stats = stats_to_show(view, entity, all);
    if (!view.world.is(entity, kind) || (!all && is_bare(view, entity, stats))) {
      continue;
    }
    if (!all && console.is_terminal() && rows.size() == screenful) {
      ++left_out;
      continue;
    }
    Row& row = rows.emplace_back(Row{Line(entity.view(), styles::name)});
    for (const auto& [key, value] : stats) {
      row.push_back(Line(key.str() + '=', styles::faint).add(to_string(value)));
    }
  }
  if (!rows.empty()) {
    console.print();
    console.print(Line(kind.str() + (kind == kinds::world ? "" : "s"), styles::strong));
    console.print_table(rows, 2);
  }
  if (left_out > 0) {
    console.print(Line(fmt::format("  and {} more, which --all shows", left_out), styles::faint));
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
    print_standings(view.world, console);
  }
  if (!view.notes.empty()) {
    console.print();
    console.print(Line("notes", styles::strong));
    print_notes(
        console, view.notes, [](const Note&) { return Row(); }, 2);
  }
  for (const Text& kind : {kinds::world, kinds::character, kinds::thing, kinds::place}) {
    print_entities(view, kind, all, console);
  }
  if (all) {
    print_entities(view, kinds::portal, all, console);
    print_entities(view, kinds::rule, all, console);
  }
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
              "Draws the grid, if the places make one, then whose move it is, the notes and the\n"
              "stats. --json always holds every stat.",
          .operands = {{"FILE"}},
          .flags = {at_flag,
                    {"--as", "PLAYER", "as this player may see it: without the seed"},
                    {"--all", "", "also portals, bare grid places, rules and the engine's stats"}},
          .runs_cards = true,
          .examples = {"match.db", "match.db --at main@12.5 --all"},
          .perform = show};
}

}  // namespace elsewhen::cli
