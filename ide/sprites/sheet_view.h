#pragma once

#include <optional>
#include <string>

#include <QWidget>

#include "sheet_grid.h"
#include "sprite_draft.h"

namespace elsewhen::ide {

/// Shows a picture, and if it is a sheet, lets one of its cells be picked by click or arrow keys.
class SheetView : public QWidget {
  Q_OBJECT

public:
  /// The draft must outlive it.
  explicit SheetView(SpriteDraft& draft, QWidget* parent = nullptr);

  /// With an empty path it says what to do.
  void show_picture(const std::string& picture);
  /// Without a grid, the whole picture is used.
  void show_cut(const std::optional<SheetGrid>& grid, const QRect& crop);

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
  void paint_grid(QPainter& painter, const SheetGrid& grid) const;
  void pick_at(const SheetGrid& grid, QPoint point);

  SpriteDraft* draft_;
  std::string picture_;
  QSize size_;
  std::optional<SheetGrid> grid_;
  QRect crop_;
};

}  // namespace elsewhen::ide
