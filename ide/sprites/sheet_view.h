#pragma once

#include <optional>
#include <string>

#include <QWidget>

#include "sprite_draft.h"

namespace elsewhen::ide {

/// How a sprite sheet is cut.
struct Grid {
  QSize cell;
  int margin = 0;   ///< Before the first column and row.
  int spacing = 0;  ///< Between two cells.

  QRect rect_of(QPoint place) const;
  /// The column and row at a point of a sheet, or the nearest that lies wholly on it.
  QPoint place_at(QPoint point, QSize sheet) const;
  /// How many columns and rows fit. At least one of each.
  QSize count_on(QSize sheet) const;
};

/// Shows a picture, and if it is a sheet, lets one of its cells be picked by click or arrow keys.
class SheetView : public QWidget {
  Q_OBJECT

public:
  /// The draft must outlive it.
  explicit SheetView(SpriteDraft& draft, QWidget* parent = nullptr);

  /// With an empty path it says what to do.
  void show_picture(const std::string& picture);
  /// Without a grid, the whole picture is used.
  void show_cut(const std::optional<Grid>& grid, const QRect& crop);

  QSize picture_size() const { return size_; }
  /// Where a part of the picture is in the widget.
  QRectF on_screen(const QRect& part) const;

Q_SIGNALS:
  void picked(const QRect& crop);

protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  double scale() const;
  void paint_grid(QPainter& painter, const Grid& grid) const;
  void pick_at(const Grid& grid, QPoint point);

  SpriteDraft* draft_;
  std::string picture_;
  QSize size_;
  std::optional<Grid> grid_;
  QRect crop_;
};

}  // namespace elsewhen::ide
