#include "overlay.h"

#include <algorithm>
#include <unordered_set>

#include <QPainter>

#include "elsewhen/stats.h"

#include "ide/colours.h"
#include "ide/text.h"

#include "map/board_map.h"
#include "map/containers.h"
#include "map/outlines.h"
#include "paint/fixed_colours.h"
#include "paint/lettering.h"
#include "paint/polylines.h"
#include "paint/scaled.h"

namespace elsewhen::ide {
namespace {

/// More changes than this get a plain wash, which is quicker to draw.
constexpr std::size_t most_rings = 400;

void paint_tag(QPainter& painter, QPointF centre, const QString& text, const QColor& ground,
               const QColor& ink) {
  painter.save();
  set_font(painter, 11, QFont::Bold);
  QRectF tag(0, 0, std::max(17, painter.fontMetrics().horizontalAdvance(text) + 10), 17);
  tag.moveCenter(centre);
  painter.setPen(QPen(ink, 1));
  painter.setBrush(ground);
  painter.drawRoundedRect(tag, 8.5, 8.5);
  painter.drawText(tag, Qt::AlignCenter, text);
  painter.restore();
}

void draw_around_thing(QPainter& painter, const BoardMap& map, const QRectF& area) {
  const double roundness = map.is_lined() ? 100 : 25;
  painter.drawRoundedRect(area, roundness, roundness, Qt::RelativeSize);
}

}  // namespace

void Overlay::tint(const EntityId& entity, const QColor& colour) {
  const BoardMap& map = stage_->map();
  if (const BoardMap::Place* place = map.find(outermost_of(*stage_->frame()->world, entity))) {
    painter_->setPen(Qt::NoPen);
    painter_->setBrush(colour);
    draw_place(*painter_, map, *place, stage_->camera().tile_at(place->centre, place->size));
  }
}

void Overlay::ring(const EntityId& entity, const QPen& pen) {
  const BoardMap& map = stage_->map();
  const std::optional<QRectF> area = stage_->area_of(entity);
  if (!area) {
    return;
  }
  painter_->setPen(pen);
  painter_->setBrush(Qt::NoBrush);
  const double inset = area->width() < 12 ? -2 : pen.widthF() / 2;
  const QRectF inner = area->adjusted(inset, inset, -inset, -inset);
  if (const BoardMap::Place* place = map.find(entity)) {
    draw_place(*painter_, map, *place, place->cell ? inner : *area);
  } else if (stage_->frame()->world->is(entity, kinds::portal)) {
    for (const BoardMap::Way& way : map.ways) {
      if (way.stands_for(entity)) {
        painter_->drawPolyline(course_of(map, way, stage_->camera()));
      }
    }
  } else {
    draw_around_thing(*painter_, map, inner);
  }
}

void Overlay::dim_all_but_targets(int alpha) {
  const BoardAim& aim = stage_->aim;
  const World& world = *stage_->frame()->world;
  std::unordered_set<EntityId> lit;
  for (const auto& entities : {aim.targets, aim.chosen, {aim.picked.value_or(world_entity)}}) {
    for (const EntityId& entity : entities) {
      lit.insert(outermost_of(world, entity));
    }
  }
  painter_->setRenderHint(QPainter::Antialiasing, false);
  painter_->setPen(Qt::NoPen);
  painter_->setBrush(QColor(16, 20, 28, alpha));
  for (const Tile& tile : stage_->scene().tiles) {
    if (!lit.contains(tile.place->id)) {
      draw_place(*painter_, stage_->map(), *tile.place, tile.area);
    }
  }
  painter_->setRenderHint(QPainter::Antialiasing);
}

void Overlay::paint_spotlight() {
  const BoardAim& aim = stage_->aim;
  const World& world = *stage_->frame()->world;
  const double width = std::clamp(stage_->camera().unit / 22, 1.5, 3.5);
  dim_all_but_targets(92);
  for (const EntityId& target : aim.targets) {
    ring(outermost_of(world, target), QPen(QColor(255, 255, 255, 220), width));
  }
  for (const EntityId& entity : aim.chosen) {
    tint(entity, with_alpha(aim_colour, 40));
    ring(outermost_of(world, entity), QPen(aim_colour, std::max(4.0, 1.8 * width)));
  }
}

void Overlay::mark_ready(const EntityId& entity) {
  const World& world = *stage_->frame()->world;
  // That an empty place can be clicked needs no saying.
  if (!world.is(entity, kinds::place) || !world.contents(entity).empty()) {
    const double width = std::clamp(stage_->camera().unit / 24, 1.5, 3.0);
    ring(entity, QPen(QColor(255, 255, 255, 190), width + 1.5));
    ring(entity, QPen(aim_colour, width));
  }
}

void Overlay::mark_last_move() {
  const std::vector<EntityId>& places = stage_->marks().last_move;
  // On a board of lines its sign is on the stone.
  if (places.empty() || stage_->map().is_lined()) {
    return;
  }
  const Frame& frame = *stage_->frame();
  const auto is_tinted = [](const Tile& tile) { return tile.look->tint.has_value(); };
  const bool colours_tell = std::ranges::any_of(stage_->scene().tiles, is_tinted);
  for (const EntityId& place : places) {
    // A tint would muddy a place's art, or pass for an owner's.
    if (colours_tell) {
      ring(place, QPen(QColor(255, 255, 255, 200), 2));
    } else if (!stage_->map().tile_grid &&
               frame.game->look.appearance(*frame.world, place).sprite.empty()) {
      tint(place, with_alpha(theme_->highlight, 95));
    } else {
      ring(place, QPen(theme_->highlight, 3));
    }
  }
}

void Overlay::underlay_changed_things() {
  const std::vector<EntityId>& changed = stage_->marks().changed;
  if (changed.size() > most_rings) {
    return;
  }
  painter_->setPen(Qt::NoPen);
  painter_->setBrush(with_alpha(theme_->highlight, 150));
  for (const EntityId& entity : changed) {
    if (const Token* token = stage_->token_of(entity)) {
      draw_around_thing(*painter_, stage_->map(), token->area);
    }
  }
}

void Overlay::paint_below_things() {
  const BoardAim& aim = stage_->aim;
  painter_->setRenderHint(QPainter::Antialiasing);
  mark_lengths();
  mark_last_move();
  underlay_changed_things();
  if (aim.picked) {
    if (stage_->frame()->world->is(*aim.picked, kinds::thing)) {
      dim_all_but_targets(theme_->dark ? 85 : 55);
    }
    tint(*aim.picked, with_alpha(theme_->accent, 90));
  }
  for (const EntityId& entity : aim.under_pointer) {
    tint(entity, with_alpha(theme_->accent, 70));
  }
  painter_->setRenderHint(QPainter::Antialiasing, false);
}

void Overlay::paint_counts(std::span<const Token> tokens) {
  painter_->save();
  set_font(*painter_, 9, QFont::Bold);
  const bool has_room = stage_->camera().unit >= 24;
  for (const Token& token : tokens) {
    const QRectF& area = token.area;
    if (token.more > 0 && (has_room || area.width() >= 24)) {
      const QString text = "+" + QString::number(token.more);
      QRectF badge(0, 0, painter_->fontMetrics().horizontalAdvance(text) + 5, 11);
      badge.moveBottomRight(area.bottomRight());
      painter_->setRenderHint(QPainter::Antialiasing);
      painter_->setPen(Qt::NoPen);
      painter_->setBrush(theme_->text);
      painter_->drawRoundedRect(badge, 5, 5);
      painter_->setPen(theme_->panel);
      painter_->drawText(badge, Qt::AlignCenter, text);
    } else if ((token.more > 0 || token.holds_unseen) && area.width() >= 9) {
      painter_->fillRect(QRectF(area.bottomRight() - QPointF(4, 4), QSizeF(3, 3)).toRect(),
                         theme_->text);
    }
  }
  painter_->restore();
}

void Overlay::paint_tray() {
  const QRectF& tray = stage_->scene().tray;
  if (tray.isEmpty()) {
    return;
  }
  painter_->save();
  painter_->setRenderHint(QPainter::Antialiasing);
  painter_->setPen(theme_->line);
  // Dark pieces must show on it too.
  painter_->setBrush(theme_->dark ? theme_->line : theme_->raised);
  painter_->drawRoundedRect(tray.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
  set_font(*painter_, 11);
  painter_->setPen(theme_->dark ? theme_->text : theme_->muted);
  painter_->drawText(QRectF(tray.topLeft(), QSizeF(tray.width(), tray_heading)), Qt::AlignCenter,
                     QObject::tr("Off the\nboard"));
  painter_->restore();
}

void Overlay::mark_target(const EntityId& target) {
  const std::optional<QRectF> area = stage_->area_of(target);
  if (!area) {
    return;
  }
  const QColor colour = with_alpha(stage_->aim.spotlight ? aim_colour : theme_->accent, 200);
  const World& world = *stage_->frame()->world;
  const bool is_free = world.is(target, kinds::place) && world.contents(target).empty();
  painter_->setPen(is_free ? QPen(Qt::NoPen) : QPen(colour, area->width() / 13));
  painter_->setBrush(is_free ? QBrush(colour) : QBrush());
  painter_->drawEllipse(scaled(*area, is_free ? 0.3 : 0.9));
}

void Overlay::mark_changes() {
  const BoardMarks& marks = stage_->marks();
  const double unit = stage_->camera().unit;

  const QColor wash = with_alpha(theme_->highlight, 150);
  for (const EntityId& entity : marks.changed) {
    if (marks.changed.size() <= most_rings) {
      ring(entity, QPen(theme_->highlight, std::clamp(unit / 16, 1.5, 3.5)));
    } else if (const Token* token = stage_->token_of(entity)) {
      painter_->fillRect(token->area.toRect(), wash);
    } else if (const BoardMap::Place* place = stage_->map().find(entity)) {
      painter_->fillRect(stage_->camera().tile_at(place->centre, place->size).toRect(), wash);
    }
  }
  painter_->setPen(QPen(with_alpha(theme_->highlight, 210), std::clamp(unit / 10, 2.0, 8.0),
                        Qt::SolidLine, Qt::FlatCap));
  for (const auto& [origin, destination] : marks.trails) {
    const std::optional<QRectF> from = stage_->area_of(origin);
    const std::optional<QRectF> to = stage_->area_of(destination);
    if (from && to && from != to) {
      QLineF line(from->center(), to->center());
      line.setLength(std::max(1.0, line.length() - 0.3 * to->width()));
      draw_arrow(*painter_, {{line.p1(), line.p2()}}, std::clamp(unit / 3.2, 6.0, 24.0));
    }
  }
}

void Overlay::mark_lengths() {
  constexpr std::size_t few = 200;
  const BoardMap& map = stage_->map();
  if (!map.cells.isNull() || map.ways.size() > few || stage_->camera().unit < 30) {
    return;
  }
  for (const BoardMap::Way& way : map.ways) {
    const Value& length = stage_->frame()->world->get(way.portal, "length");
    if (length.is_nil() || length == Value(1) || !way.label.isEmpty()) {
      continue;
    }
    if (const std::optional<QRectF> area = stage_->area_of(way.portal)) {
      paint_tag(*painter_, area->center(), to_qt(to_label(length)).left(6), theme_->panel,
                theme_->muted);
    }
  }
}

void Overlay::mark_route(const BoardRoute& route) {
  const double unit = stage_->camera().unit;
  const double width = std::clamp(unit / 16, 2.0, 5.0);
  std::optional<QRectF> from = route.stops.empty() ? std::nullopt : stage_->area_of(route.start);
  for (const auto& [place, turn] : route.stops) {
    const std::optional<QRectF> to = stage_->area_of(place);
    if (from && to && from != to) {
      const QLineF whole(from->center(), to->center());
      const double rim = std::min(0.3, 0.42 * unit / whole.length());
      const QPolygonF leg{{whole.pointAt(rim), whole.pointAt(1 - rim)}};
      for (const QPen& pen : {QPen(theme_->panel, width + 3), QPen(theme_->accent, width)}) {
        painter_->setPen(pen);
        draw_arrow(*painter_, leg, std::clamp(unit / 4, 7.0, 18.0));
      }
    }
    from = to;
  }
  for (const auto& [place, turn] : route.stops) {
    if (const std::optional<QRectF> area = stage_->area_of(place); area && unit >= 24) {
      paint_tag(*painter_, area->center() - QPointF(0, 0.27 * unit),
                QObject::tr("turn %1").arg(turn.number), theme_->accent, theme_->on_accent);
    }
  }
}

void Overlay::cross_out(const EntityId& entity) {
  if (const std::optional<QRectF> area = stage_->area_of(entity)) {
    const QRectF cross = scaled(*area, 0.3);
    const double width = std::max(2.0, area->width() / 14);
    for (const QPen& pen : {QPen(Qt::white, width + 2.5, Qt::SolidLine, Qt::RoundCap),
                            QPen(theme_->bad, width, Qt::SolidLine, Qt::RoundCap)}) {
      painter_->setPen(pen);
      painter_->drawLine(cross.topLeft(), cross.bottomRight());
      painter_->drawLine(cross.topRight(), cross.bottomLeft());
    }
  }
}

void Overlay::paint_above_things() {
  const BoardAim& aim = stage_->aim;
  const Pointer& pointer = stage_->pointer;
  painter_->setRenderHint(QPainter::Antialiasing);
  mark_changes();
  for (const EntityId& entity : aim.ready) {
    mark_ready(entity);
  }
  if (aim.spotlight) {
    paint_spotlight();
  }
  if (const auto& selected = stage_->marks().selected; selected && !aim.spotlight) {
    ring(*selected, QPen(theme_->accent, 2));
  }
  for (const EntityId& target : aim.targets) {
    mark_target(target);
  }
  mark_route(pointer.thing ? aim.route : stage_->marks().route);
  if (aim.forbidden) {
    cross_out(*aim.forbidden);
  }
  if (pointer.key_place) {
    ring(*pointer.key_place, QPen(theme_->panel, 3));
    ring(*pointer.key_place, QPen(theme_->text, 3, Qt::DotLine));
  }
  if (const auto from = pointer.line_from ? stage_->area_of(*pointer.line_from) : std::nullopt) {
    painter_->setPen(QPen(theme_->accent, 2.5, Qt::DashLine, Qt::RoundCap));
    painter_->drawLine(from->center(), pointer.at);
  }
}

void Overlay::paint_note() {
  const BoardAim& aim = stage_->aim;
  const bool is_price = aim.reason.isEmpty();
  const QString text = is_price ? aim.price : aim.reason;
  const std::optional<EntityId> subject =
      is_price && !aim.under_pointer.empty() ? aim.under_pointer.front() : aim.forbidden;
  if (text.isEmpty()) {
    return;
  }
  const QRectF screen = QRectF(QPointF(), stage_->camera().screen).adjusted(6, 6, -6, -6);
  const QRectF column(0, 0, std::min(280.0, screen.width() - 24), screen.height());
  painter_->setPen(theme_->text);  // Without a pen, text measures nothing.
  QRectF note = painter_->boundingRect(column, Qt::TextWordWrap, text).adjusted(0, 0, 20, 12);
  // It goes above what it is about, or else below, or else under the field for typed moves.
  note.moveTopRight(screen.topRight());
  if (const auto area = subject ? stage_->area_of(*subject) : std::nullopt) {
    const double above = area->top() - note.height() - 4;
    const double left = area->center().x() - note.width() / 2;
    note.moveTo(std::max(screen.left(), std::min(left, screen.right() - note.width())),
                above >= screen.top() ? above : area->bottom() + 4);
  }
  const QColor border = is_price ? theme_->muted : theme_->bad;
  painter_->setPen(QPen(aim.too_dear ? QColor(Qt::white) : border, 1.5));
  painter_->setBrush(aim.too_dear ? too_dear_colour : theme_->panel);
  painter_->drawRoundedRect(note, 6, 6);
  painter_->setPen(aim.too_dear ? QColor(Qt::white) : theme_->text);
  painter_->drawText(note.adjusted(10, 6, -9, 0), Qt::TextWordWrap, text);
}

}  // namespace elsewhen::ide
