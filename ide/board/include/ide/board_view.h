#pragma once

#include <memory>
#include <optional>

#include <QWidget>

#include "ide/board_marks.h"
#include "ide/board_tool.h"
#include "ide/frame.h"
#include "ide/problems.h"

class QHelpEvent;
class QTimer;
class QVariantAnimation;

namespace elsewhen::ide {

class Stage;

/// Draws one moment's places, portals and things. It zooms, pans and flips, and knows no cursor.
class BoardView : public QWidget {
  Q_OBJECT

public:
  /// Missing art is reported to the problems, which must outlive it.
  explicit BoardView(Problems& problems, QWidget* parent = nullptr);
  ~BoardView() override;

  /// Holds on to the frame until the next. Null lets go of it, and leaves the board blank.
  void show_frame(const FramePointer& frame);
  /// The one on show, or null.
  const FramePointer& frame() const;
  /// Marks and aim stay as they are when the frame changes.
  void set_marks(BoardMarks marks);
  const BoardMarks& marks() const;
  void set_aim(BoardAim aim);
  const BoardAim& aim() const;
  /// The tool must outlive its use. Without one, a click selects and a drag pans or moves a place.
  void set_tool(BoardTool* tool);
  /// Puts each place where the other board has it.
  void share_layout(const BoardView& other);

  /// Where the entity comes to rest, or else whatever hides it. (-1, -1) if it is not on the board.
  QPoint position_of(const EntityId& entity) const;
  /// The point is in the widget's pixels.
  BoardSpot spot_at(QPoint point) const;
  /// The width of a tile, in pixels.
  double tile_size() const;
  /// Whether things are gliding to their new places.
  bool is_animating() const;

  /// Shows the whole map, and goes on doing so until it is zoomed or panned.
  void fit();
  /// Turns the board by half a circle.
  void flip();
  /// What lies at the pixel `about` stays there.
  void zoom(double factor, QPointF about);

  /// For this library's own tools.
  Stage& stage() const { return *stage_; }
  QSize sizeHint() const override { return {480, 360}; }

Q_SIGNALS:
  /// A click has chosen an entity, or nothing.
  void chosen(const std::optional<elsewhen::EntityId>& entity);
  /// What the pointer or the keys point at, in words. Empty for nothing.
  void pointed_at(const QString& name);
  /// None during a drag.
  void pointed_at_thing(const std::optional<elsewhen::EntityId>& thing);
  void aim_changed();

protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;

private:
  static constexpr double zoom_step = 1.25;

  struct Drag {
    QPoint start;
    QPoint last;
    BoardSpot from;
    Qt::MouseButton button;
    std::optional<BoardTool::Grip> grip{};  ///< None while it may still be a click.
  };

  void show_tooltip(const QHelpEvent& help);
  BoardSpot spot_under(QPoint point, Qt::KeyboardModifiers keys) const;
  void drag_to(Drag& drag, QPoint point, Qt::KeyboardModifiers keys);
  /// Shift changes what a drop would do, also while the mouse rests.
  void follow_shift(const QKeyEvent& key);
  void end_drag();
  void click(const BoardSpot& spot, const std::optional<EntityId>& to_select);
  void point_at(const BoardSpot& spot);
  void set_key_place(const std::optional<EntityId>& place);
  void press_key_place();
  void escape();

  std::unique_ptr<Stage> stage_;
  QVariantAnimation* glide_;
  /// Runs out when no other frame has come for a while.
  QTimer* rest_;
  BoardTool* tool_ = nullptr;
  std::optional<Drag> drag_;
};

}  // namespace elsewhen::ide
