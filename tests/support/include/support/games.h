#pragma once

#include <memory>
#include <string>
#include <vector>

#include "elsewhen/game.h"
#include "elsewhen/referee.h"
#include "elsewhen/stats.h"

namespace elsewhen::test {

/// A game from Lua text, in which `game` is the module. Its first line is `game.lua:1`.
inline std::shared_ptr<const Rulebook> lua_game(const std::string& script,
                                                const GameHost& host = {}) {
  return load_stored_game({.name = "test",
                           .entry = "game.lua",
                           .files = {{"game.lua", "local game = require 'elsewhen' " + script}}},
                          host);
}

/// A game that has been set up in memory, with no file.
struct Table {
  explicit Table(std::shared_ptr<const Rulebook> game, std::int64_t seed = 1,
                 const Settings& settings = {})
      : rulebook(std::move(game)) {
    referee.set_up(seed, rulebook->choose_options(settings));
  }
  explicit Table(const std::string& script, std::int64_t seed = 1)
      : Table(lua_game(script), seed) {}

  Value get(const char* entity, const char* key) const { return world.get(EntityId(entity), key); }
  Value global(const char* key) const { return world.get(world_entity, key); }

  void run(int turns = 1) {
    for (int turn = 0; turn < turns; ++turn) {
      referee.run_world();
    }
  }

  std::vector<std::string> moves() {
    std::vector<std::string> notations;
    referee.open();
    for (const Decision& decision : referee.legal_moves()) {
      notations.push_back(referee.notation(decision));
    }
    return notations;
  }

  void play(std::string_view notation) { referee.play(notation); }

  std::shared_ptr<const Rulebook> rulebook;
  World world;
  Journal journal{world};
  Referee referee{*rulebook, journal};
};

/// The second listing of the manual: whoever takes the last of ten stones wins.
inline constexpr const char* nim = R"(
game.players { "first", "second" }

game.setup(function(world)
  world:place("heap", { stones = 10 })
end)

game.prereq("enough", "The heap holds that many stones.", function(_, world, count)
  return world:get("heap").stones >= count
end)

game.action("take", "Take the stones. Whoever takes the last one wins.", function(player, world, count)
  local heap = world:get("heap")
  heap.stones = heap.stones - count
  if heap.stones == 0 then world:win(player) else world:end_turn() end
end)

game.move("take", {
  choices = function() return { 1, 2, 3 } end,
  notation = function(_, _, count) return "take " .. count end,
  prereqs = { "enough" },
  actions = { "take" },
})
)";

}  // namespace elsewhen::test
