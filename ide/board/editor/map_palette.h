#pragma once

#include <optional>
#include <vector>

#include <QWidget>

#include "ide/board_view.h"

#include "map_edits.h"

class QLineEdit;
class QToolButton;
class QVBoxLayout;

namespace elsewhen::ide {

/// The places and things that can be dragged onto a board, or chosen and then clicked onto it.
class MapPalette : public QWidget {
  Q_OBJECT

public:
  MapPalette(BoardView& view, QWidget* parent);

  /// Lists what the view's world has.
  void refresh();
  /// The piece that a click on the board adds, if one is chosen.
  std::optional<Piece> brush() const;
  void put_brush_down();

  bool eventFilter(QObject* watched, QEvent* event) override;

Q_SIGNALS:
  void dropped(const elsewhen::ide::Piece& piece, const elsewhen::ide::BoardSpot& spot);
  /// Enter was pressed on it, so there is no spot.
  void wanted(const elsewhen::ide::Piece& piece);
  void brush_taken();

protected:
  void changeEvent(QEvent* event) override;

private:
  QWidget* make_new_type();
  void add_type(const Text& kind);
  void list(std::vector<Piece> pieces);
  QToolButton* button_for(const Piece& piece);
  QIcon icon_of(const Piece& piece) const;
  QPixmap picture_of(const Piece& piece, double size) const;
  bool follow_drag(QToolButton& button, const Piece& piece, const QMouseEvent& event);

  BoardView* view_;
  QVBoxLayout* column_;
  QLineEdit* new_type_;
  /// The types that were named here, which are listed even while the world has none of them.
  std::vector<Piece> named_;
  std::vector<Piece> pieces_;
  std::vector<QToolButton*> buttons_;
  std::optional<QPoint> pressed_at_;
  bool is_dragging_ = false;
};

}  // namespace elsewhen::ide
