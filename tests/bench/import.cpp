#include <string>

#include <fmt/core.h>

#include "elsewhen/bot_dice.h"

#include "child.h"
#include "sections.h"
#include "support/files.h"
#include "support/games.h"

namespace elsewhen::bench {
namespace {

constexpr int games = 1000;
/// About as long as games between people are.
constexpr int plies_a_game = 80;

/// Random games, as PGN.
std::string tournament() {
  test::Table table(load_game("chess"), 1, {{"draws", false}});
  Referee& referee = table.referee;
  const Referee::Dice dice = dice_from(Draw(1, 0));
  std::string text;
  for (int game = 1; game <= games; ++game) {
    text += fmt::format(
        "[Event \"Open\"]\n[Site \"Here\"]\n[Date \"2020.01.01\"]\n[Round \"{}\"]\n"
        "[White \"Dice\"]\n[Black \"Dice\"]\n[Result \"*\"]\n\n",
        game);
    referee.sketch([&] {
      for (int ply = 0; ply < plies_a_game && referee.open(); ++ply) {
        const Decision move = referee.quick_random_move(dice).value();
        text += ply % 2 == 0 ? fmt::format("{}. ", (ply / 2) + 1) : "";
        text += referee.notation(move) + '\n';
        referee.play(move);
      }
    });
    text += "*\n\n";
  }
  return text;
}

}  // namespace

void measure_import(Report& report) {
  Report::heading(fmt::format("Importing {} games of chess", games));
  const test::ScratchFolder folder;
  folder.write("games.pgn", tournament());
  const ChildRun run =
      run_child({ELSEWHEN_COMMAND, "import", folder / "games.pgn", "-o", folder / "games.db"});
  const StockQuery moves =
      ask_stock_sqlite(folder / "games.db", "SELECT count(*) FROM moves WHERE kind = 'decision'");
  Report::figure("moves", static_cast<double>(moves.first_cell), "");
  report.at_most("the whole process", run.seconds, "s", 20);
}

}  // namespace elsewhen::bench
