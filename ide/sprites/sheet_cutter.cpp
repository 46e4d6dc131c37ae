#include "sheet_cutter.h"

#include <algorithm>

#include <QCheckBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QSpinBox>

#include "ide/controls.h"

namespace elsewhen::ide {
namespace {

SpriteLayer::Crop to_crop(const QRect& rect) {
  return {rect.x(), rect.y(), rect.width(), rect.height()};
}

QSpinBox* make_field(const char* name, const QString& tooltip, int least) {
  auto* field = new QSpinBox;
  field->setObjectName(name);
  field->setToolTip(tooltip);
  field->setAccessibleName(tooltip);
  field->setRange(least, 9999);
  return field;
}

}  // namespace

SheetCutter::SheetCutter(SpriteDraft& draft, QWidget* parent)
    : QWidget(parent),
      view_(new SheetView(draft)),
      is_sheet_(new QCheckBox(tr("This is a sprite sheet"))),
      width_(make_field("cell_width", tr("A cell's width, in pixels"), 1)),
      height_(make_field("cell_height", tr("A cell's height, in pixels"), 1)),
      margin_(make_field("sheet_margin", tr("The pixels before the first cell"), 0)),
      spacing_(make_field("sheet_spacing", tr("The pixels between two cells"), 0)),
      fields_(new QWidget) {
  view_->setObjectName("sheet");
  is_sheet_->setObjectName("is_sheet");
  is_sheet_->setToolTip(tr("Cut the picture into cells, and click the one to use"));
  connect(is_sheet_, &QCheckBox::clicked, this, &SheetCutter::switch_sheet);
  connect(view_, &SheetView::picked, this, &SheetCutter::crop_to);

  auto* row = new QHBoxLayout(fields_);
  row->setContentsMargins(8, 6, 8, 6);
  row->setSpacing(5);
  for (const auto& [label, field] :
       {std::pair{tr("Cell"), width_}, std::pair{QString("×"), height_},
        std::pair{tr("Margin"), margin_}, std::pair{tr("Spacing"), spacing_}}) {
    row->addWidget(plain_label(label));
    row->addWidget(field);
    connect(field, &QSpinBox::valueChanged, this, &SheetCutter::take_fields);
  }
  row->addStretch();
  fields_->setProperty("role", "bar");

  auto* bar = new Bar;
  bar->setMinimumHeight(bar_height);
  bar->add(is_sheet_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(bar);
  column->addWidget(fields_);
  column->addWidget(view_, 1);
  show_layer({});
}

SpriteLayer SheetCutter::first_layer(const std::string& picture) const {
  const auto grid = grids_.find(picture);
  return {picture,
          grid == grids_.end() ? std::nullopt : std::optional(to_crop(grid->second.rect_of({})))};
}

void SheetCutter::show_layer(const SpriteLayer& layer) {
  layer_ = layer;
  view_->show_picture(layer.art);
  const bool has_picture = !view_->picture_size().isEmpty();
  const bool is_sheet = has_picture && crop_of(layer).isValid();
  is_sheet_->setEnabled(has_picture);
  is_sheet_->setChecked(is_sheet);
  fields_->setVisible(is_sheet);
  if (!is_sheet) {
    view_->show_cut(std::nullopt, {});
    return;
  }
  SheetGrid& grid = grids_[layer.art];
  grid.cell = crop_of(layer).size().boundedTo({width_->maximum(), height_->maximum()});
  for (const auto& [field, value] :
       {std::pair{width_, grid.cell.width()}, std::pair{height_, grid.cell.height()},
        std::pair{margin_, grid.margin}, std::pair{spacing_, grid.spacing}}) {
    if (field->value() != value) {
      const QSignalBlocker quiet(field);
      field->setValue(value);
    }
  }
  view_->show_cut(grid, crop_of(layer));
}

void SheetCutter::switch_sheet(bool on) {
  if (on) {
    crop_to(guess_grid(view_->picture_size()).rect_of({}));
  } else {
    grids_.erase(layer_.art);
    crop_to({});
  }
}

void SheetCutter::take_fields() {
  const auto grid = grids_.find(layer_.art);
  if (grid == grids_.end()) {
    return;
  }
  // The chosen cell keeps its column and row, as far as the sheet still has them.
  const QSize sheet = view_->picture_size();
  const QPoint position = grid->second.cell_at(crop_of(layer_).topLeft(), sheet);
  const int widest_margin = std::min(sheet.width(), sheet.height()) - 1;
  const SheetGrid next{{width_->value(), height_->value()},
                       std::min(margin_->value(), widest_margin),
                       spacing_->value()};
  grid->second = next;
  crop_to(next.rect_of(next.cell_at(next.rect_of(position).topLeft(), sheet)));
}

void SheetCutter::crop_to(const QRect& crop) {
  show_layer({layer_.art, crop.isValid() ? std::optional(to_crop(crop)) : std::nullopt});
  Q_EMIT cut(layer_);
}

}  // namespace elsewhen::ide
