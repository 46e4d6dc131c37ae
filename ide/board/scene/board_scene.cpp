#include "board_scene.h"

#include <algorithm>
#include <cmath>

#include <QStringList>

#include "elsewhen/stats.h"

#include "ide/text.h"

#include "look_signature.h"
#include "map/board_stats.h"
#include "map/containers.h"
#include "paint/scaled.h"
#include "words/entity_text.h"

namespace elsewhen::ide {
namespace {

constexpr double smallest_token = 12;
constexpr double tray_token = 32;
constexpr double tray_margin = 8;

std::size_t side_for(std::size_t things) {
  return static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(things))));
}

std::size_t tray_rows(double height) {
  return static_cast<std::size_t>(
      std::max(1.0, (height - tray_heading - 3 * tray_margin) / tray_token));
}

std::size_t tray_columns(std::size_t things, double height) {
  return std::clamp<std::size_t>((things + tray_rows(height) - 1) / tray_rows(height), 2, 4);
}

/// Gives things their tokens.
class Arranger {
public:
  Arranger(const SceneParts& parts, std::vector<Token>& tokens) : parts_(&parts), tokens_(&tokens) {
    if (parts.selected) {
      wanted_ = containers_of(*parts.world, *parts.selected);
    }
  }

  void fill_place(const BoardMap::Place& place, const QRectF& area, double unit,
                  std::size_t usual_side) {
    const BoardMap& map = *parts_->map;
    if (const EntitySet& things = parts_->world->contents(place.id); map.has_rooms) {
      fill_forecourt(things, area);
    } else if (map.has_boxes) {
      fill_ledge(things, area, unit);
    } else if (!things.empty()) {
      // A little room around a crowd shows whose it is.
      const double on_square = things.size() > 1 ? 0.92 : 1;
      const bool is_square = place.cell && !map.is_hexagonal();
      fill_square(things, scaled(area, is_square ? on_square : 0.78), place.cell ? usual_side : 1);
    }
  }

  /// In the middle of a square, and no larger than if there were `least_side` squared of them.
  void fill_square(const EntitySet& things, const QRectF& area, std::size_t least_side) {
    const auto most_side =
        static_cast<std::size_t>(std::clamp(area.width() / smallest_token, 1.0, 6.0));
    const std::size_t first = tokens_->size();
    const std::size_t count = add(things, most_side * most_side);
    const std::size_t columns = side_for(count);
    const double size =
        area.width() / static_cast<double>(std::max(columns, std::min(least_side, most_side)));
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t row = i / columns;
      const std::size_t rows = (count + columns - 1) / columns;
      const std::size_t in_row = std::min(columns, count - row * columns);
      const QPointF offset(static_cast<double>(i % columns) - static_cast<double>(in_row) / 2,
                           static_cast<double>(row) - static_cast<double>(rows) / 2);
      put(first + i, {area.center() + offset * size, QSizeF(size, size)});
    }
  }

  /// In rows across the lower edge of a room, so that both they and its art can be made out.
  void fill_forecourt(const EntitySet& things, const QRectF& room) {
    constexpr std::size_t most = 15;
    const std::size_t first = tokens_->size();
    const std::size_t count = add(things, room.width() < 3 * smallest_token ? 6 : most);
    const std::size_t across = count <= 4 ? count : std::clamp<std::size_t>((count + 1) / 2, 4, 5);
    const double size = room.width() * 1.75 / std::max(3.1, static_cast<double>(across));
    const double top = room.center().y() + room.height() * (count > across ? 0.04 : 0.24);
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t row = i / across;
      const std::size_t in_row = std::min(across, count - row * across);
      const double column = static_cast<double>(i % across) - static_cast<double>(in_row) / 2;
      put(first + i, {room.center().x() + column * size,
                      top + 0.94 * size * static_cast<double>(row), size, size});
    }
  }

  /// In a row across the lower edge of a box, where they leave its name to be read.
  void fill_ledge(const EntitySet& things, const QRectF& box, double unit) {
    const double size = 0.62 * unit;
    const std::size_t first = tokens_->size();
    const auto room = static_cast<std::size_t>(std::clamp(box.width() / size, 1.0, 20.0));
    const std::size_t count = add(things, room);
    for (std::size_t i = 0; i < count; ++i) {
      const double column = static_cast<double>(i) - static_cast<double>(count) / 2;
      put(first + i, {box.center().x() + column * size, box.bottom() - 0.42 * size, size, size});
    }
  }

  /// Returns the number of rows.
  std::size_t fill_rows(const EntitySet& things, QPointF corner, std::size_t columns,
                        std::size_t rows) {
    const std::size_t first = tokens_->size();
    const std::size_t count = add(things, columns * rows);
    for (std::size_t i = 0; i < count; ++i) {
      const QPoint offset(static_cast<int>(i % columns), static_cast<int>(i / columns));
      put(first + i, {corner + QPointF(offset) * tray_token, QSizeF(tray_token, tray_token)});
    }
    return (count + columns - 1) / columns;
  }

private:
  Token token_for(const EntityId& thing) const {
    return {thing, parts_->look->appearance(*parts_->world, thing),
            parts_->memory->number_of(parts_->world->get(thing, keys::type))};
  }

  /// Adds tokens for as many as there is room for, and returns their number.
  std::size_t add(const EntitySet& things, std::size_t room) {
    std::size_t count = 0;
    std::size_t left = things.size();
    auto thing = things.begin();
    for (; thing != things.end() && count < room; ++thing, --left) {
      if (Token token = token_for(*thing); !token.look.hidden) {
        tokens_->push_back(std::move(token));
        ++count;
      }
    }
    if (left > 0) {
      Token& last = tokens_->back();
      const EntityId usual = last.id;
      for (const EntityId& wanted : wanted_) {
        if (things.contains(wanted) && wanted > usual) {
          last = token_for(wanted);
        }
      }
      const auto next = last.id == usual ? thing : std::next(things.lower_bound(last.id));
      last.more = left;
      last.next = next == things.end() ? std::nullopt : std::optional(*next);
    }
    return count;
  }

  void put(std::size_t index, const QRectF& area) {
    Token& token = (*tokens_)[index];
    token.area = area;
    if (area.width() < smallest_token) {
      return;
    }
    const EntitySet& held = parts_->world->contents(token.id);
    QRectF corner = scaled(area, 0.46);
    corner.moveBottomRight(area.bottomRight());
    token.holds_unseen = !held.empty() && corner.width() < 10;
    if (!held.empty() && !token.holds_unseen) {
      fill_square(held, corner, 1);
    }
  }

  const SceneParts* parts_;
  std::vector<Token>* tokens_;
  std::vector<EntityId> wanted_;
};

/// The places that are on the screen, with the tokens of their things.
void add_tiles(const SceneParts& parts, const Camera& camera, Arranger& arranger,
               BoardScene& scene) {
  const BoardMap& map = *parts.map;
  const double reach = camera.unit * std::max(1.0, map.cell_outline.boundingRect().width());
  const QRectF screen = QRectF(QPointF(), camera.screen).adjusted(-reach, -reach, reach, reach);
  // Where crowds are the rule, a thing that is alone is drawn as small as the others.
  const std::size_t places = std::max<std::size_t>(map.places.size(), 1);
  const std::size_t usual_side = side_for((parts.census->things + places * 3 / 4) / places);
  scene.tiles.reserve(map.places.size());
  scene.tokens.reserve(std::min(parts.census->things, map.places.size()));
  for (const BoardMap::Place& place : map.places) {
    const QRectF area = camera.tile_at(place.centre, place.size);
    if (place.cell ? !screen.contains(area.center()) : !screen.intersects(area)) {
      continue;
    }
    const Appearance& look = (*parts.place_looks)[map.index_of(place)];
    if (look.hidden) {
      continue;
    }
    scene.tiles.push_back({&place, area, &look});
    arranger.fill_place(place, area, camera.unit, usual_side);
  }
}

bool has_room_for_captions(const Camera& camera, const BoardScene& scene) {
  constexpr double least_unit = 6;
  constexpr std::size_t most_tiles = 400;
  return camera.unit >= roomy_unit ||
         (camera.unit >= least_unit && scene.tiles.size() <= most_tiles);
}

void add_captions(const SceneParts& parts, BoardScene& scene) {
  constexpr std::size_t few = 60;
  const bool is_drawing = !parts.world->get(world_entity, drawn_in_key).is_nil();
  for (Tile& tile : scene.tiles) {
    if (tile.place->cell) {
      continue;
    }
    const std::string& label = tile.look->label;
    if (parts.map->has_boxes ? !label.empty() : is_captioned_by_label(*parts.map, tile)) {
      tile.name = parts.map->has_boxes ? to_qt(label).trimmed() : to_qt(label).simplified();
    } else {
      tile.name = to_qt(parts.look->title(*parts.world, tile.place->id));
    }
    if (scene.tiles.size() <= few && label.empty() && !parts.map->has_rooms && !is_drawing) {
      tile.detail = own_stats(*parts.world, tile.place->id, 2).join(", ");
    }
  }
}

std::size_t signature_of_tiles(const BoardMap& map, const std::vector<Tile>& tiles) {
  std::size_t signature = 0;
  for (const Tile& tile : tiles) {
    signature = signature_of(*tile.look, signature * 31 + map.index_of(*tile.place));
    if (!tile.name.isEmpty()) {
      signature = qHashMulti(signature, tile.name, tile.detail);
    }
  }
  return signature;
}

/// Returns the tray's area.
QRectF fill_tray(const EntitySet& things, QSizeF screen, Arranger& arranger) {
  const double width = tray_width(things.size(), screen.height());
  const QPointF corner(screen.width() - width, tray_margin);
  const std::size_t rows =
      arranger.fill_rows(things, corner + QPointF(tray_margin / 2, tray_heading),
                         tray_columns(things.size(), screen.height()), tray_rows(screen.height()));
  const double filled = static_cast<double>(std::max<std::size_t>(rows, 1)) * tray_token;
  return {corner, QSizeF(width - tray_margin, tray_heading + filled + tray_margin / 2)};
}

void add_wires(const SceneParts& parts, const Camera& camera, BoardScene& scene) {
  const BoardMap& map = *parts.map;
  const BoardLook& board = parts.look->board();
  if (board.wires.empty()) {
    return;
  }
  for (const BoardMap::Way& way : map.ways) {
    if (way.is_wire) {
      scene.wires.push_back({{camera.to_screen(map.places[way.from].centre),
                              camera.to_screen(map.places[way.to].centre)},
                             parts.look->wire_colour(*parts.world, way.portal),
                             board.wire(map.layers[way.layer])->style});
      scene.tiles_signature = qHashMulti(scene.tiles_signature, scene.wires.back().colour);
    }
  }
}

}  // namespace

bool is_captioned_by_label(const BoardMap& map, const Tile& tile) {
  constexpr qsizetype most_in_a_dot = 5;
  return !tile.place->cell && !map.has_rooms &&
         to_qt(tile.look->label).size() > (map.is_imported ? 0 : most_in_a_dot);
}

double tray_width(std::size_t things, double height) {
  return static_cast<double>(tray_columns(things, height)) * tray_token + 2 * tray_margin;
}

BoardScene make_scene(const SceneParts& parts, const Camera& camera) {
  BoardScene scene;
  Arranger arranger(parts, scene.tokens);
  add_tiles(parts, camera, arranger, scene);
  if (has_room_for_captions(camera, scene)) {
    add_captions(parts, scene);
  }
  scene.tiles_signature = signature_of_tiles(*parts.map, scene.tiles);
  add_wires(parts, camera, scene);
  scene.first_in_tray = scene.tokens.size();
  if (parts.has_tray) {
    scene.tray = fill_tray(parts.census->nowhere, camera.screen, arranger);
  }
  return scene;
}

}  // namespace elsewhen::ide
