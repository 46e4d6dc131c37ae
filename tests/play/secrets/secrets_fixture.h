#pragma once

#include <algorithm>

#include "elsewhen/ancestry.h"
#include "elsewhen/viewpoint.h"
#include "elsewhen/workbench.h"

#include "match_fixture.h"

namespace elsewhen::test {

/// A match between red and blue, who keep secrets from each other.
class Secrets : public InAFile {
protected:
  static constexpr EntityId red{"red"};
  static constexpr EntityId blue{"blue"};

  Outcome play(const std::string& move, const std::optional<EntityId>& as = {},
               std::string_view from = "main") {
    return match->play(at(from), {move}, {as});
  }

  std::string lua(std::string_view code) {
    return run_console(*match, at("main"), code).results.at(0);
  }

  /// The viewer's turns, after a check that they lead from one of their worlds to the next.
  std::vector<TurnRecord> log_as(const EntityId& viewer) {
    std::vector<TurnRecord> log;
    World world;
    for (Turn turn; turn <= at("main").turn; turn = turn.next()) {
      const Moment end = end_of_turn(match->history(), at("main").branch, turn);
      log.push_back(turn_as(*match, end, viewer).record);
      for (const Change& change : log.back().changes) {
        EXPECT_EQ(world.put(change.entity, change.key, change.new_value), change.old_value);
      }
      EXPECT_EQ(world.hash(), world_as(*match, end, viewer).hash());
      EXPECT_EQ(world.hash(), log.back().moves.back().hash);
      EXPECT_TRUE(std::ranges::is_sorted(log.back().changes, {}, &Change::effect));
    }
    return log;
  }
};

}  // namespace elsewhen::test
