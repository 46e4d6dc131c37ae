#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/assignment.h"
#include "elsewhen/moment.h"

namespace elsewhen::test {

/// The game that NaiveLine plays: cells grow as each turn opens, players make, kill and pass, and a
/// rule counts the turns as they end.
inline constexpr const char* cells_game = R"(
game.players { "a", "b" }
game.setup(function(world) world:place("p1"); world:place("p2") end)

game.action("grow", "", function(self) self.size = self.size + 1; self.grown = self.size end)
game.rule("grow", { on = "cell", actions = { "grow" } })
game.action("count", "", function(self) self.turns = (self.turns or 0) + 1 end)
game.rule("count", { when = "turn_end", actions = { "count" } })

game.action("flip", "", function(_, world, name)
  if world:get(name) then world:destroy(name) else world:thing(name, { size = 0, type = "cell" }) end
end)
game.move("flip", { choices = { "c1", "c2", "c3" }, actions = { "flip" } })
game.action("pass", "", function(_, world) world:end_turn() end)
game.move("pass", { actions = { "pass" } })
)";

using NaiveWorld = std::map<std::pair<EntityId, Key>, Value>;

/// A whole copy of the world after one tick.
struct Snapshot {
  enum class Phase : std::uint8_t { growing, deciding, ending, counted, over };

  Time time;
  NaiveWorld stats;
  bool between_steps = true;
  Phase phase = Phase::over;
  std::vector<EntityId> yet_to_grow{};
};

/// One line of play as a plain list of snapshots, with the game's rules written out again. It
/// shares no code with the engine.
class NaiveLine {
public:
  explicit NaiveLine(Snapshot start) : snapshots_{std::move(start)} {}

  const std::vector<Snapshot>& snapshots() const { return snapshots_; }
  const Snapshot& tip() const { return snapshots_.back(); }
  bool exists(const EntityId& entity) const;

  /// A copy up to the last boundary between steps at or before that snapshot.
  NaiveLine up_to(std::size_t index) const;

  void edit(const Assignment& assignment);
  void play(const std::string& notation);
  /// Returns false, with nothing changed, if a player must move first.
  bool step();

private:
  Value get(const EntityId& entity, const Key& key) const;
  void set(const EntityId& entity, const Key& key, const Value& value);
  void destroy(const EntityId& entity);
  void end_step(Snapshot::Phase phase);

  std::vector<Snapshot> snapshots_;
  /// Set while a turn has begun that has no tick yet.
  std::optional<Snapshot> opening_;
};

}  // namespace elsewhen::test
