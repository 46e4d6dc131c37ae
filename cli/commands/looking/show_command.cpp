#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/board.h"
#include "elsewhen/branch_names.h"
#include "elsewhen/difference.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

#include "commands/at_moment.h"
#include "commands/commands.h"
#include "display/entity_listing.h"
#include "display/json_shapes.h"
#include "display/scoreboard.h"
#include "display/situation.h"
#include "display/table_top.h"
#include "display/wording.h"
#include "flags/match_flags.h"

namespace elsewhen::cli {
namespace {

/// All that is shown of one moment.
struct View {
  Moment at;
  std::string game;
  Situation situation;
  Look look;
  std::optional<World> recorded{};  ///< The world to show, where it is not the situation's.
  /// Whether the world is a player's once the next turn has opened, and differs by that.
  bool is_preview = false;
  std::optional<TextBoard> board{};
  std::vector<Note> notes{};

  const World& world() const { return recorded ? *recorded : situation.world; }
};

View view_of(const Outlook& outlook, const Moment& at) {
  Match& match = outlook.match();
  const std::string version = rules_version(match.world_at(after_set_up(match, at)));
  View view{at, match.shelf().source(version).name, situation_at(outlook, at), look_at(match, at)};
  if (outlook.viewer()) {
    view.is_preview =
        view.situation.has_opened && !differences(outlook.world(at), view.situation.world).empty();
  } else {
    if (view.situation.has_opened) {
      view.recorded = outlook.world(at);
    }
    view.notes = match.notes(at.branch);
    std::erase_if(view.notes, [&at](const Note& note) { return note.moment.time() != at.time(); });
  }
  view.board = text_board(match, at, view.world());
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
    Line line = flush_right(Line(label, styles::faint), 2 + label_width).add(" ");
    for (const std::string& text : cells) {
      const Line cell(text, text == "." ? styles::faint : style);
      line.append(flush_right(cell, 1 + cell_width));
    }
    console.print(line);
  };
  print_row("", board.column_labels, styles::faint);
  for (std::size_t y = 0; y < board.cells.size(); ++y) {
    print_row(board.row_labels[y], board.cells[y], styles::strong);
  }
}

void print_heading(const Arguments& arguments, const Outlook& outlook, const View& view,
                   Console& console) {
  const std::string name = outlook.stamp(view.at).name;
  Line heading = Line(view.game, styles::strong).add(" at ").add(name, styles::name);
  const std::optional<EntityId>& viewer = outlook.viewer();
  console.print(viewer ? heading.add(fmt::format(", as {} sees it", viewer->view())) : heading);
  const std::string asked = arguments.text("--at");
  if (viewer && without_tick(asked) != asked && asked != name) {
    console.print(fmt::format("A viewer sees whole steps, so this stands for {}.", asked));
  }
  if (view.is_preview) {
    console.print("This counts the next turn's opening, which is recorded with its first move.");
  }
}

/// A territory is one note for each of its points, but reads better as one.
std::vector<Note> with_marks_gathered(const std::vector<Note>& notes) {
  std::vector<Note> gathered;
  for (Note note : notes) {
    const bool is_mark = note.kind == note_kinds::mark;
    if (is_mark) {
      std::swap(note.key, note.text);
    }
    const auto like = std::ranges::find_if(gathered, [&note](const Note& other) {
      return other.kind == note.kind && other.key == note.key;
    });
    if (like != gathered.end() && (is_mark || note.kind == note_kinds::property)) {
      like->text += ' ' + note.text;
    } else {
      gathered.push_back(std::move(note));
    }
  }
  return gathered;
}

void print_view(const Arguments& arguments, const View& view, const std::optional<EntityId>& viewer,
                Console& console) {
  const bool all = arguments.has("--all");
  if (view.board) {
    console.print();
    print_board(*view.board, console);
  }
  if (has_finished(view.world()) || player_to_move(view.world())) {
    console.print();
    print_round(console, view.world());
    print_situation(console, view.situation, view.look);
    print_players(console, view.world(), view.look, viewer);
  }
  print_figures(console, view.world());
  print_piles(console, view.world(), view.look, all);
  print_plans(console, view.world(), view.look);
  if (!view.notes.empty()) {
    console.print();
    console.print(Line("notes", styles::strong));
    print_notes(
        console, with_marks_gathered(view.notes), [](const Note&) { return Row(); }, 2);
  }
  if (!arguments.has("--brief") || !(view.board || view.world().has_piles())) {
    print_entities(console, view.world(), {.all = all, .has_board = view.board.has_value()});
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
                       {"rank", Json::or_null(standing.rank)},
                       {"score", Json::value(standing.score)}});
}

Json::Fields view_fields(const Outlook& outlook, const View& view) {
  const Match& match = outlook.match();
  Json::Fields entities;
  for (const EntityId& entity : view.world().entities()) {
    Json::Fields stats;
    for (const auto& [key, value] : view.world().stats(entity)) {
      stats.emplace_back(key.str(), Json::value(value));
    }
    entities.emplace_back(entity.str(), Json::object(stats));
  }
  return Json::Fields{{"at", moment_json(outlook, view.at)},
                      {"viewer", name_json(outlook.viewer())},
                      {"previewed", view.is_preview},
                      {"game", view.game},
                      {"hash", to_hex(view.world().hash())}} +
         situation_fields(view.situation) + table_top_fields(view.world(), view.look) +
         Json::Fields{
             {"standings", Json::array(standings_of(view.world()), standing_json)},
             {"players", players_json(view.world(), view.look)},
             {"figures", figures_json(view.world())},
             {"board", view.board ? board_json(*view.board) : Json()},
             {"notes", Json::array(view.notes,
                                   [&match](const Note& note) { return note_json(match, note); })},
             {"entities", Json::object(entities)}};
}

Exit show(const Arguments& arguments, Console& console) {
  return with_outlook(arguments, console, Access::read, [&](const Outlook& outlook) {
    const View view = view_of(outlook, moment_from(arguments, outlook));
    if (view.board && !view.board->warning.empty()) {
      console.complain(view.board->warning);
    }
    if (console.wants_json()) {
      console.document(view_fields(outlook, view));
    } else {
      print_heading(arguments, outlook, view, console);
      print_view(arguments, view, outlook.viewer(), console);
    }
    return Exit::done;
  });
}

}  // namespace

Command show_command() {
  return {
      .name = "show",
      .summary = "show the board and the stats at a moment",
      .forms = {"FILE [--at MOMENT] [--as VIEWER] [--all | --brief]"},
      .details =
          "Draws the grid, if the places make one, then whose move it is, any question, the\n"
          "players, figures, piles, plans, notes and stats. --json holds every stat.",
      .operands = {{"FILE"}},
      .flags = {at_flag,
                viewer_flag,
                {"--all", "", "in full, with portals, rules and the engine's stats"},
                {"--brief", "", "leave the stats out, where there is a grid or a pile to show"}},
      .runs_cards = true,
      .examples = {"match.db", "match.db --as red", "match.db --at main@12.5 --all"},
      .perform = show};
}

}  // namespace elsewhen::cli
