#include "ground_painter.h"

#include <algorithm>
#include <cmath>

#include <QPainter>

#include "ide/colours.h"
#include "ide/text.h"

#include "coordinates.h"
#include "lined_board.h"
#include "map/board_map.h"
#include "map/camera.h"
#include "map/outlines.h"
#include "paint/lettering.h"
#include "paint/scaled.h"
#include "paint/trimmings.h"
#include "scene/board_scene.h"
#include "scene/look_signature.h"
#include "tiled/tiled_picture.h"
#include "ways.h"

namespace elsewhen::ide {
namespace {

enum class Placement : std::uint8_t { on_grid, free };

class GroundPainter {
public:
  GroundPainter(QPainter& painter, const Ground& ground, TokenPictures& pictures)
      : painter_(&painter),
        pictures_(&pictures),
        ground_(&ground),
        map_(ground.map),
        look_(ground.look),
        scene_(ground.scene),
        camera_(ground.camera),
        theme_(ground.theme),
        unit_(camera_->unit),
        colours_(ground) {}

  void paint() {
    if (ground_->tiled != nullptr) {
      ground_->tiled->paint_background(*painter_, *camera_);
      paint_stand_ins(*ground_->tiled);
      ground_->tiled->paint(*painter_, *camera_);
      paint_over_the_board();
      paint_walls(*painter_, *ground_, theme_->text);
    } else if (map_->is_lined() && !map_->cells.isNull()) {
      paint_lined_board(*painter_, *ground_);
      paint_over_the_board();
    } else {
      paint_frame();
      paint_places(Placement::on_grid);
      paint_walls(*painter_, *ground_, ink_on(colours_.first()));
    }
    paint_groups();
    paint_ways(*painter_, *ground_);
    paint_wires(*painter_, *ground_);
    paint_places(Placement::free);
    paint_captions();
    if (!map_->cells.isNull() && !map_->is_lined() && !map_->tile_grid) {
      paint_coordinates(*painter_, *ground_);
    }
    paint_legend(*painter_, *ground_);
  }

private:
  /// On whole pixels, so that tiles meet without seams.
  QRectF snapped(const QRectF& area) const {
    const double ratio = painter_->device()->devicePixelRatioF();
    const auto snap = [ratio](QPointF point) { return QPointF((point * ratio).toPoint()) / ratio; };
    constexpr QPointF nudge(1e-4, 1e-4);
    return {snap(area.topLeft() + nudge), snap(area.bottomRight() + nudge)};
  }

  void paint_frame() {
    if (!look_->frame.empty() && !map_->cells.isNull()) {
      const double width = frame_width(*ground_);
      painter_->setRenderHint(QPainter::Antialiasing);
      painter_->setPen(Qt::NoPen);
      painter_->setBrush(to_colour(look_->frame));
      painter_->drawRoundedRect(
          camera_->to_screen(map_->grid_bounds).adjusted(-width, -width, width, width), width,
          width);
    }
  }

  void paint_square(const Tile& tile, const QColor& colour) {
    const QRectF area = snapped(tile.area);
    if (map_->style == BoardLook::Style::checkered || unit_ < 7 || !tile.look->sprite.empty()) {
      painter_->fillRect(area, colour);
    } else if (look_->frame.empty()) {
      const QColor line = look_->colours.empty() ? theme_->line : colours_.first().darker(112);
      painter_->fillRect(area.adjusted(0, 0, 1, 1), line);
      painter_->fillRect(area.adjusted(1, 1, 0, 0), colour);
    } else {
      const double gap = std::max(0.5, std::round(unit_ / 50));
      painter_->fillRect(area.adjusted(gap, gap, -gap, -gap), colour);
    }
  }

  void paint_places(Placement placement) {
    const bool on_grid = placement == Placement::on_grid;
    const bool is_smooth = scene_->tiles.size() <= most_smooth;
    for (const Tile& tile : scene_->tiles) {
      const std::optional<QPoint>& cell = tile.place->cell;
      if (cell.has_value() != on_grid || tile.place->is_group) {
        continue;
      }
      QColor colour = colours_.of(cell.value_or(QPoint()));
      if (!tile.look->colour.empty()) {
        colour = mixed(colour, to_colour(tile.look->colour), tile.look->tint.value_or(1));
      }
      const bool is_square = on_grid && !map_->is_hexagonal();
      painter_->setRenderHint(QPainter::Antialiasing, is_smooth && !is_square);
      if (is_square) {
        paint_square(tile, colour);
      } else if (unit_ < least_unit_for_shapes) {
        const bool is_plain = !on_grid && tile.look->colour.empty();
        painter_->fillRect(scaled(tile.area, 0.9), is_plain ? theme_->muted : colour);
      } else {
        const QColor between = colour_or(look_->frame, theme_->line);
        painter_->setPen(QPen(on_grid ? between : theme_->muted, is_smooth ? 1.5 : 0));
        painter_->setBrush(colour);
        draw_place(*painter_, *map_, *tile.place, tile.area);
      }
      paint_face(tile, colour);
    }
  }

  /// Tiles whose images are missing are told apart by colour, and by number when there is room.
  void paint_stand_ins(const TiledPicture& picture) {
    const bool is_smooth = scene_->tiles.size() <= most_smooth;
    const bool is_boxy = map_->cell_outline.front().x() < 0 && map_->cell_outline.size() == 4;
    const QSizeF cell = map_->cell_outline.boundingRect().size();
    painter_->setRenderHint(QPainter::Antialiasing, is_smooth && !is_boxy);
    set_font(*painter_, std::clamp(unit_ * 0.26, 9.0, 16.0));
    for (const Tile& tile : scene_->tiles) {
      const TiledPicture::StandIn& stand_in = picture.stand_ins()[map_->index_of(*tile.place)];
      if (!stand_in.is_needed) {
        continue;
      }
      const QColor colour = stand_in.tile == 0 ? theme_->raised : colour_of_rank(stand_in.rank);
      if (unit_ < 6) {
        painter_->fillRect(snapped(camera_->tile_at(tile.place->centre, cell)), colour);
        continue;
      }
      painter_->setPen(QPen(mixed(colour, theme_->panel, 0.6), is_smooth ? 1 : 0));
      painter_->setBrush(colour);
      draw_place(*painter_, *map_, *tile.place, tile.area);
      if (stand_in.tile != 0 && unit_ >= 30 && tile.look->label.empty()) {
        painter_->setPen(mixed(colour, ink_on(colour), 0.45));
        write(tile.area, QString::number(stand_in.tile));
      }
    }
  }

  /// From green through blue and red to sand.
  QColor colour_of_rank(double rank) const {
    return QColor::fromHsl((100 + qRound(320 * rank)) % 360, theme_->dark ? 62 : 95,
                           theme_->dark ? 88 : 196);
  }

  /// What the look adds to places that have been drawn already.
  void paint_over_the_board() {
    painter_->setRenderHint(QPainter::Antialiasing, map_->is_lined());
    for (const Tile& tile : scene_->tiles) {
      if (!tile.place->cell) {
        continue;
      }
      QColor colour = colours_.first();
      if (!tile.look->colour.empty()) {
        colour = to_colour(tile.look->colour);
        painter_->setPen(Qt::NoPen);
        painter_->setBrush(with_alpha(colour, qRound(255 * tile.look->tint.value_or(0.5))));
        draw_place(*painter_, *map_, *tile.place, tile.area);
      }
      paint_face(tile, colour);
    }
  }

  void paint_groups() {
    painter_->setRenderHint(QPainter::Antialiasing);
    for (const Tile& tile : scene_->tiles) {
      if (tile.place->is_group) {
        const QColor colour = colour_or(tile.look->colour, theme_->muted);
        painter_->setPen(QPen(theme_->muted, 1, Qt::DashLine));
        painter_->setBrush(with_alpha(colour, 36));
        draw_place(*painter_, *map_, *tile.place, tile.area);
        write_in_box({tile.area.topLeft(), QSizeF(tile.area.width(), 0.75 * unit_)}, tile.name,
                     theme_->text);
      }
    }
  }

  /// As large as it is in yEd and Graphviz, or smaller if it must be.
  void write_in_box(const QRectF& box, const QString& text, const QColor& colour) {
    constexpr double smallest = 6;
    double size = std::min(0.42 * unit_, 64.0);
    if (size < smallest || text.isEmpty()) {
      return;
    }
    set_font(*painter_, size);
    const QSizeF needed = painter_->fontMetrics().size(0, text);
    size *= std::min({1.0, (box.width() - 3) / needed.width(), box.height() / needed.height()});
    set_font(*painter_, std::max(smallest, std::floor(size)));
    painter_->setPen(colour);
    painter_->drawText(box, Qt::AlignCenter, text);
  }

  void paint_face(const Tile& tile, const QColor& colour) {
    if (!tile.look->sprite.empty() || !tile.look->overlays.empty()) {
      auto [known, is_new] = sprites_.try_emplace(signature_of(*tile.look, 0));
      if (is_new) {
        known->second = pictures_->sprite(*tile.look, tile.area.size());
      }
      painter_->drawPixmap(snapped(tile.area), known->second, known->second.rect());
    }
    if (map_->has_boxes) {
      write_in_box(tile.area, tile.name, ink_on(colour));
    } else if (!tile.look->label.empty() && !is_captioned_by_label(*map_, tile) && unit_ >= 16) {
      set_font(*painter_, std::clamp(unit_ * 0.3, 9.0, 28.0), QFont::Bold);
      painter_->setPen(ink_on(colour));
      write(tile.area, to_qt(tile.look->label));
    }
    if (!tile.look->badges.empty()) {
      painter_->setRenderHint(QPainter::Antialiasing);
      paint_badges(*painter_, tile.area, *tile.look, pictures_->art());
    }
  }

  /// They come after all the dots, which would cover some.
  void paint_captions() {
    QRegion taken;
    for (const Tile& tile : scene_->tiles) {
      if (tile.name.isEmpty() || map_->has_boxes) {
        continue;
      }
      const double size = std::clamp(unit_ * 0.24, 10.0, 14.0);
      const double top = map_->has_rooms ? tile.area.top() - size - 5 : tile.area.bottom() + 2;
      const double width = std::max(2 * unit_, 80.0);
      QRectF line(tile.area.center().x() - width / 2, top, width, size + 3);
      set_font(*painter_, size);
      if (unit_ < roomy_unit) {
        const QRect used = painter_->boundingRect(line, Qt::AlignCenter, tile.name).toRect();
        if (taken.intersects(used)) {
          continue;
        }
        taken += used;
      }
      write_on_plate(line, tile.name, theme_->text);
      if (unit_ >= 34) {
        set_font(*painter_, size - 1);
        write_on_plate(line.translated(0, line.height()), tile.detail, theme_->muted);
      }
    }
  }

  void write(const QRectF& area, const QString& text) {
    painter_->drawText(area, Qt::AlignCenter, elided(*painter_, text, area.width()));
  }

  /// The plate keeps it readable where a portal passes behind it.
  void write_on_plate(const QRectF& area, const QString& text, const QColor& colour) {
    if (!text.isEmpty()) {
      const QRectF used =
          painter_->boundingRect(area, Qt::AlignCenter, elided(*painter_, text, area.width()));
      painter_->fillRect(used.adjusted(-2, 1, 2, -1), with_alpha(theme_->panel, 215));
      painter_->setPen(colour);
      write(area, text);
    }
  }

  QPainter* painter_;
  TokenPictures* pictures_;
  const Ground* ground_;
  const BoardMap* map_;
  const BoardLook* look_;
  const BoardScene* scene_;
  const Camera* camera_;
  const Theme* theme_;
  double unit_;
  TileColours colours_;
  std::unordered_map<std::size_t, QPixmap> sprites_;
};

}  // namespace

void paint_ground(QPainter& painter, const Ground& ground, TokenPictures& pictures) {
  GroundPainter(painter, ground, pictures).paint();
}

}  // namespace elsewhen::ide
