#pragma once

#include <optional>

#include "elsewhen/draft.h"

namespace elsewhen::ide {

/// The rules as a player meets them at a moment, once the world has done what comes before their
/// move. Nothing is recorded. It runs cards, so it belongs in a job, and it must end before the
/// match is used for anything else.
class OpenTurn {
public:
  /// Without a player, it is the first who may decide.
  OpenTurn(Match& match, const Moment& at, const std::optional<EntityId>& player = std::nullopt)
      : draft_(match, at, {}) {
    if (referee().open() && player) {
      referee().attend_to(*player);
    }
  }

  Referee& referee() { return draft_.referee(); }

private:
  Draft draft_;
};

}  // namespace elsewhen::ide
