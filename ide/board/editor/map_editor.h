#pragma once

#include <functional>
#include <optional>

#include <QObject>

#include "ide/board_view.h"
#include "ide/controls.h"
#include "ide/cursor.h"

#include "map_edits.h"

class QComboBox;

namespace elsewhen::ide {

class MapPalette;

/// Turns what is done on a board into recorded edits of the map.
class MapEditor : public QObject, public BoardTool {
  Q_OBJECT

public:
  /// Its bar and its palette belong to `panel`, which must lay them out.
  MapEditor(Cursor& cursor, BoardView& view, QWidget* panel);

  QWidget* bar() const { return bar_; }
  QWidget* palette() const;
  void set_active(bool active);
  /// Catches up with the view's frame.
  void refresh();

  bool click(const BoardSpot& spot) override;
  void hover(const BoardSpot& spot) override;
  Grip grip(BoardSpot& spot) override;
  void drop(Grip grip, const BoardSpot& from, const BoardSpot& to) override;
  bool cancel() override;
  bool back() override { return cancel(); }

  bool eventFilter(QObject* watched, QEvent* event) override;

private:
  void fill_bar();
  void allow_actions();
  bool draws_portals() const;
  Text layer() const;

  /// `make` runs on another thread, on the world that the edit will meet, so names are fresh even
  /// when edits queue up. What it makes first is then selected.
  void record(std::function<Edit(const World&)> make, const QString& if_nothing = {});
  void add(const Piece& piece, const BoardSpot& spot);
  void add_somewhere(const Piece& piece);
  void join(const EntityId& from, const EntityId& to);
  void move_thing(const EntityId& thing, const BoardSpot& to);
  void record_positions();
  void make_grid();
  void delete_selection();
  void build_sprite();
  void save();

  Cursor* cursor_;
  BoardView* view_;
  Bar* bar_;
  MapPalette* palette_;
  QToolButton* move_ = nullptr;
  QToolButton* two_way_ = nullptr;
  QToolButton* sprite_ = nullptr;
  QToolButton* delete_ = nullptr;
  QComboBox* layer_ = nullptr;
  bool is_active_ = false;
  bool fits_next_frame_ = false;
};

}  // namespace elsewhen::ide
