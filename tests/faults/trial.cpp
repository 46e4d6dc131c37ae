#include "trial.h"

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include <SQLiteCpp/Database.h>
#include <sqlite3.h>

#include "elsewhen/players.h"
#include "elsewhen/verify.h"

#include "support/games.h"
#include "support/sql.h"

namespace elsewhen::test {
namespace {

int number_from(const char* variable, int otherwise) {
  const char* text = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing sets it
  return text != nullptr ? std::stoi(text) : otherwise;
}

}  // namespace

const char* const ant_game = R"(
game.option("ants", 12)
game.players { "red", "blue" }
game.setup(function(world, options)
  local tiles = world:grid(3, 3)
  for i = 1, options.ants do
    world:thing("ant" .. i, { type = "ant", location = world:choose(tiles), load = 0.5 })
  end
end)
game.action("wander", "Step on, and perhaps give way to a young ant.", function(ant, world)
  ant.location = world:choose(world:neighbours(ant.location))
  ant.load = ant.load + 0.25
  if world:random(1, 20) == 1 then
    local name = "young " .. world.turn .. " of " .. ant.name:sub(-8)
    world:thing(name, { type = "ant", location = ant.location, load = 0.5 })
    world:destroy(ant)
  end
end)
game.rule("wander", { on = "ant", actions = { "wander" } })
game.action("feed", "Put out crumbs. The second time ends the turn.", function(player, world, crumbs)
  player.fed = { crumbs = crumbs, on = { world.turn, world:get("1,1") } }
  player.word = ("x"):rep(crumbs) .. world.turn
  player.has_fed = not player.has_fed
  if not player.has_fed then world:end_turn() end
end)
game.move("feed", { choices = { 1, 2, 3 }, actions = { "feed" },
  notation = function(_, _, crumbs) return "feed " .. crumbs end })
)";

void run_up_to(Match& match, const std::string& branch, std::int64_t turn) {
  const Moment tip = match.find(branch);
  const bool is_over = match.history().moves(tip.branch, tip.turn).back().turn_over;
  match.run(tip, {std::max<std::int64_t>(turn - tip.turn.number + (is_over ? 0 : 1), 0),
                  random_player()});
}

std::filesystem::path write_ant_game(const ScratchFolder& folder) {
  return folder.write("ants.lua", std::string("local game = require 'elsewhen'") + ant_game);
}

void write_ants(const std::filesystem::path& file) {
  Match match = Match::create(file, true);
  match.start(lua_game(ant_game), {});
  run_up_to(match, "main", 40);
  match.fork(match.find("main@10"), "alt", 2);
  run_up_to(match, "alt", 20);
  match.edit(match.find("alt@15"), {{EntityId("red"), "word", "edited"}}, "twig");
  run_up_to(match, "twig", 18);
  match.add_note({.moment = match.find("main@5"), .kind = "comment", .text = "early"});
  match.add_note({.moment = match.find("main@35"), .kind = "comment", .text = "late"});
}

Lines lines_in(const std::filesystem::path& file) {
  Lines lines;
  SqlQuery(file,
           "SELECT branch, printf('%d.%d %s %s', turn, number, notation, hash) FROM line "
           "ORDER BY turn, number")
      .run([&](const SqlRow& row) { lines[cell_text(row[0])].push_back(cell_text(row[1])); });
  return lines;
}

testing::AssertionResult is_start_of(const Lines& part, const Lines& whole) {
  for (const auto& [branch, moves] : part) {
    if (!whole.contains(branch)) {
      return testing::AssertionFailure() << "the branch " << branch << " is not in both";
    }
    if (const auto odd = std::ranges::mismatch(moves, whole.at(branch)).in1; odd != moves.end()) {
      return testing::AssertionFailure() << branch << "'s move " << *odd << " is not in both";
    }
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult is_sound(const std::filesystem::path& file) {
  Match match = Match::open(file, Access::read);
  if (const std::vector<Flaw> flaws = verify(match).flaws; !flaws.empty()) {
    return testing::AssertionFailure() << flaws.front().what;
  }
  const std::string finding =
      SQLite::Database(file.string(), SQLite::OPEN_READWRITE).execAndGet("PRAGMA integrity_check");
  return finding == "ok" ? testing::AssertionSuccess() : testing::AssertionFailure() << finding;
}

void edit_by_hand(const std::filesystem::path& file, const std::string& sql) {
  SQLite::Database database(file.string(), SQLite::OPEN_READWRITE);
  sqlite3_db_config(database.getHandle(), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
  database.exec("PRAGMA synchronous = OFF; PRAGMA ignore_check_constraints = ON;" + sql);
}

Trial::Trial() : dice(static_cast<std::uint64_t>(number_from("ELSEWHEN_SEED", 1))) {}

Trial::~Trial() {
  for (const auto& [what, count] : tally) {
    std::cout << "  " << count << ' ' << what << '\n';
  }
}

int Trial::rounds(int usual) {
  return number_from("ELSEWHEN_SOAK", usual);
}

}  // namespace elsewhen::test
