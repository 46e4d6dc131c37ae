#pragma once

#include <optional>
#include <utility>
#include <vector>

#include <QString>

#include "elsewhen/moment.h"
#include "elsewhen/note.h"
#include "elsewhen/text.h"

/// What a board draws over its world. An entity that is not on the board is passed over.

namespace elsewhen::ide {

/// A way over a board, with the turn of arrival at each stop.
struct BoardRoute {
  EntityId start{};
  std::vector<std::pair<EntityId, Turn>> stops{};
};

/// What a board lights up about its moment.
struct BoardMarks {
  std::vector<EntityId> last_move{};  ///< Places.
  std::vector<EntityId> changed{};    ///< Places, things and portals.
  /// From where to where something went.
  std::vector<std::pair<EntityId, EntityId>> trails{};
  std::optional<EntityId> selected{};
  BoardRoute route{};         ///< That which is planned for the selected thing.
  std::vector<Note> signs{};  ///< The notes of the kind `mark`.
};

/// What a board shows of something that the user is about to do.
struct BoardAim {
  std::optional<EntityId> picked{};
  /// If a thing is picked, these light up and the rest dim.
  std::vector<EntityId> targets{};
  std::vector<EntityId> under_pointer{};
  std::optional<EntityId> forbidden{};  ///< The place to cross out.
  QString reason{};                     ///< Why it cannot be done. Empty if it can.
  bool too_dear = false;                ///< Whether the reason is the cost.
  QString price{};                      ///< Of the move under the pointer.

  // For moves in steps.
  std::vector<EntityId> ready{};  ///< What a move can begin with.
  std::vector<EntityId> chosen{};
  bool spotlight = false;  ///< Whether all but the targets and the chosen lie in the dark.

  BoardRoute route{};  ///< Of the journey that a drop would schedule.
};

}  // namespace elsewhen::ide
