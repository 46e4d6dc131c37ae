#pragma once

#include "move_picker.h"

namespace elsewhen::ide {

/// Where a thing's plans will take it. Empty if they do not move it.
BoardRoute planned_route(const World& world, const EntityId& thing);

/// Lets things be dragged on journeys over a graph, where that is no move. All else it leaves to
/// the move picker.
class JourneyTool : public QObject, public BoardTool {
public:
  JourneyTool(Cursor& cursor, MovePicker& picker, BoardView& view, QObject* parent)
      : QObject(parent), cursor_(&cursor), picker_(&picker), view_(&view) {}

  bool click(const BoardSpot& spot) override { return picker_->click(spot); }
  void hover(const BoardSpot& spot) override;
  Grip grip(BoardSpot& spot) override;
  void drop(Grip grip, const BoardSpot& from, const BoardSpot& to) override;
  bool cancel() override;
  bool back() override;

private:
  struct Traveller {
    EntityId thing;
    EntityId start;
    bool is_piece = false;  ///< Whether the player could make a move with it.
  };

  bool is_for_picker(const Traveller& traveller, const BoardSpot& to) const;
  /// The way and the turn of arrival, or why there is none.
  BoardAim aim_for(const Traveller& traveller, const BoardSpot& to) const;
  void send(const Traveller& traveller, const BoardSpot& to);
  void schedule(const EntityId& thing, const EntityId& goal, Turn arrival);
  void put_down();

  Cursor* cursor_;
  MovePicker* picker_;
  BoardView* view_;
  std::optional<Traveller> traveller_;
  /// Where the journey that the board shows would go.
  std::optional<BoardSpot> shown_;
};

}  // namespace elsewhen::ide
