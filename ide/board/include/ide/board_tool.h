#pragma once

#include <cstdint>
#include <optional>

#include <QPointF>

#include "elsewhen/text.h"

namespace elsewhen::ide {

/// What lies at one point of a board.
struct BoardSpot {
  std::optional<EntityId> thing{};
  std::optional<EntityId> place{};
  std::optional<EntityId> portal{};
  QPointF at{};  ///< In tiles, whatever the zoom.
  bool in_tray = false;
  bool with_shift = false;  ///< Whether the user holds that key.

  /// The thing, or else the portal, or else the place.
  std::optional<EntityId> topmost() const {
    if (thing) {
      return thing;
    }
    return portal ? portal : place;
  }
};

/// Gives clicks and drags on a board their meaning.
class BoardTool {
public:
  /// What a drag takes hold of.
  enum class Grip : std::uint8_t {
    board,  ///< The drag pans, or moves a place that is on no grid.
    thing,
    place,
    line,  ///< A line is drawn from the place to the pointer.
  };

  BoardTool() = default;
  BoardTool(const BoardTool&) = delete;
  BoardTool& operator=(const BoardTool&) = delete;
  virtual ~BoardTool() = default;

  /// Returns false to let the click select.
  virtual bool click(const BoardSpot& spot) = 0;
  /// The spot is empty when the pointer has left the board.
  virtual void hover(const BoardSpot& spot) = 0;
  /// A drag has begun. It may change the spot's thing to the one that is to be carried.
  virtual Grip grip(BoardSpot& spot) = 0;
  /// Ends a drag that held anything but the board.
  virtual void drop(Grip grip, const BoardSpot& from, const BoardSpot& to) = 0;
  /// Returns whether there was anything to call off.
  virtual bool cancel() = 0;
  /// The same, but only for the last step of something that has several.
  virtual bool back() = 0;
};

}  // namespace elsewhen::ide
