#pragma once

#include <map>

#include <QWidget>

#include "sheet_view.h"

class QCheckBox;
class QSpinBox;

namespace elsewhen::ide {

/// Chooses what part of its picture a layer uses: the whole, or one cell of a sheet.
class SheetCutter : public QWidget {
  Q_OBJECT

public:
  /// For the bars beside its own to line up with.
  static constexpr int bar_height = 34;

  /// The draft must outlive it.
  explicit SheetCutter(SpriteDraft& draft, QWidget* parent = nullptr);

  /// A layer with no picture stands for none.
  void show_layer(const SpriteLayer& layer);
  /// A new layer of a picture: its first cell if it has been cut as a sheet, or else all of it.
  SpriteLayer first_layer(const std::string& picture) const;
  const SheetView& view() const { return *view_; }

Q_SIGNALS:
  void cut(const elsewhen::SpriteLayer& layer);

private:
  void switch_sheet(bool on);
  void take_fields();
  void crop_to(const QRect& crop);

  SheetView* view_;
  QCheckBox* is_sheet_;
  QSpinBox* width_;
  QSpinBox* height_;
  QSpinBox* margin_;
  QSpinBox* spacing_;
  QWidget* fields_;
  SpriteLayer layer_;
  std::map<std::string, SheetGrid> grids_;
};

}  // namespace elsewhen::ide
