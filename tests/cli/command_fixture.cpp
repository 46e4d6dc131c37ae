#include "command_fixture.h"

#include <span>
#include <sstream>

#include <sqlite3.h>

#include "elsewhen/value_json.h"

namespace elsewhen::test {
namespace {

// Tests name the lines of its cards.
constexpr std::string_view heap_game = R"(local game = require "elsewhen"
game.option("stones", 10, "How many stones the heap starts with.")
game.option("most", 3, "How many a player may take.")
game.players { "first", "second" }
game.setup(function(world, options) world:place("heap", { stones = options.stones }) end)
game.prereq("allowed", "No more than the limit or the heap.", function(_, world, count)
  return count <= math.min(world.options.most, world:get("heap").stones)
end)
game.action("take", "Take the stones.", function(player, world, count)
  local heap = world:get("heap")
  heap.stones = heap.stones - count
  world:emit("taken", heap)
  if heap.stones == 0 then world:win(player) else world:end_turn() end
end)
game.move("take", { choices = { 1, 2, 3 }, prereqs = { "allowed" }, actions = { "take" },
  notation = function(_, _, count) return "-" .. count end })
game.prereq("low", "Fewer than six are left.", function(heap) return heap.stones < 6 end)
game.action("warn", "Raise the alarm.", function(heap) heap.alarm = true end)
game.rule("alarm", { when = "taken", prereqs = { "low" }, actions = { "warn" } })
)";

int add_row(void* rows, int count, char** cells, char** /*names*/) {
  std::string row;
  for (const char* cell : std::span(cells, static_cast<std::size_t>(count))) {
    row += std::string(cell != nullptr ? cell : "") + '|';
  }
  row.pop_back();
  static_cast<Words*>(rows)->push_back(row);
  return 0;
}

}  // namespace

CommandTest::CommandTest() {
  folder.write("heap.lua", heap_game);
}

std::string CommandTest::text(const Words& words, int status) const {
  const Ending ending = call(words);
  EXPECT_EQ(ending.status, status) << ::testing::PrintToString(words) << '\n' << ending.err;
  return ending.out;
}

Value CommandTest::json(Words words, int status) const {
  words.insert(words.begin(), "--json");
  return from_json(text(words, status));
}

std::string CommandTest::error(const Words& words, int status) const {
  const Ending ending = call(words);
  EXPECT_EQ(ending.status, status) << ::testing::PrintToString(words) << '\n' << ending.err;
  EXPECT_EQ(ending.out, "");
  return ending.err;
}

Words CommandTest::sqlite(std::string_view file, const std::string& sql) const {
  sqlite3* database = nullptr;
  sqlite3_open((folder / file).c_str(), &database);
  Words rows;
  sqlite3_busy_timeout(database, 5000);
  EXPECT_EQ(sqlite3_exec(database, sql.c_str(), add_row, &rows, nullptr), SQLITE_OK)
      << sqlite3_errmsg(database);
  sqlite3_close(database);
  return rows;
}

void CommandTest::play_heap(const Words& moves) const {
  text({"run", "heap.lua", "-o", "m.db", "--turns", "0"});
  if (!moves.empty()) {
    Words words{"play", "m.db"};
    words.insert(words.end(), moves.begin(), moves.end());
    text(words);
  }
}

Value at(const Value& document, std::string_view path) {
  Value value = document;
  std::istringstream steps{std::string(path)};
  for (std::string step; std::getline(steps, step, '/');) {
    value =
        Value(value.is(ValueType::list) ? value.as_list().at(std::stoul(step)) : value.at(step));
  }
  return value;
}

}  // namespace elsewhen::test
