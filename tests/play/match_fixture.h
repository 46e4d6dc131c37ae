#pragma once

#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "elsewhen/match.h"
#include "elsewhen/players.h"
#include "elsewhen/verify.h"

#include "support/errors.h"
#include "support/files.h"
#include "support/games.h"
#include "support/sql.h"

namespace elsewhen::test {

/// A match in a real file, addressed by the names of moments.
class InAFile : public testing::Test {
protected:
  void start(const std::shared_ptr<const Rulebook>& game, const Match::Start& how = {}) {
    match.reset();
    match = Match::create(file, true);
    match->start(game, how);
  }
  void start(const std::string& script) { start(lua_game(script)); }

  void reopen(Access access = Access::write, const GameHost& host = {}) {
    match.reset();
    match = Match::open(file, access, host);
  }

  Moment at(std::string_view moment) const { return match->find(moment); }

  Value get(std::string_view moment, const char* entity, const char* key) {
    return match->world_at(at(moment)).get(EntityId(entity), key);
  }

  Outcome run(std::string_view from, std::optional<std::int64_t> turns, std::string branch = "") {
    return match->run(at(from), {turns, random_player(), std::move(branch)});
  }

  Outcome set(std::string_view moment, const char* entity, const char* key, const Value& value,
              const std::string& branch = "") {
    return match->edit(at(moment), {{EntityId(entity), key, value}}, branch);
  }

  std::string name(const Outcome& outcome) const { return match->name(outcome.end); }

  std::vector<std::string> moves(std::string_view moment) {
    std::vector<std::string> notations;
    for (const LegalMove& move : match->moves(at(moment)).moves) {
      notations.push_back(move.notation);
    }
    return notations;
  }

  std::vector<std::string> query(const std::string& text) const { return sql(file, text); }

  /// What verify finds, each as `moment: what`.
  std::vector<std::string> flaws() {
    std::vector<std::string> found;
    for (const Flaw& flaw : verify(*match).flaws) {
      found.push_back((flaw.moment ? match->name(*flaw.moment) : "") + ": " + flaw.what);
    }
    return found;
  }

  ScratchFolder folder;
  std::filesystem::path file = folder / "match.db";
  std::optional<Match> match;
};

/// Three counters, each of which adds a die to its total every turn: three steps of two ticks.
inline constexpr const char* counters = R"(
game.option("sides", 1000000)
game.setup(function(world)
  for i = 1, 3 do world:thing("c" .. i, { type = "counter", total = 0 }) end
end)
game.action("roll", "Add a die.", function(self, world)
  self.last = world:random(1, world.options.sides)
  self.total = self.total + self.last
end)
game.rule("roll", { on = "counter", actions = { "roll" } })
)";

}  // namespace elsewhen::test
