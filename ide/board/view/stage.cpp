#include "stage.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "elsewhen/saved_map.h"
#include "elsewhen/stats.h"
#include "elsewhen/tiled.h"

#include "ground/coordinates.h"
#include "map/board_stats.h"
#include "map/containers.h"
#include "map/map_reader.h"
#include "map/outlines.h"
#include "map/sketch.h"
#include "paint/polylines.h"
#include "paint/scaled.h"

namespace elsewhen::ide {

bool Stage::show(const FramePointer& frame) {
  // Another world of the same moment lets things glide on.
  const bool is_same_moment = frame && frame_ && frame->moment == frame_->moment;
  if (!is_same_moment) {
    glide_from_.clear();
    if (frame && frame_) {
      start_glide_to(frame->moment);
    }
  }
  scene_.reset();
  frame_ = frame;
  if (!frame) {
    return false;
  }
  constexpr std::size_t large = 50'000;
  const Reach before = std::exchange(reach_, reach_of(*frame->turn));
  const Reach reach = std::max(before, reach_);
  is_surveyed_ = false;
  if (frame->world->size() < large || game_ != frame->game || editing_ || reach == Reach::map) {
    survey();
  } else if (reach == Reach::looks) {
    read_place_looks();
  }
  if (const Token* token = carried_ ? token_of(*carried_) : nullptr) {
    glide_from_[token->id] = token->area;
  }
  carried_.reset();
  return !is_same_moment && !glide_from_.empty();
}

void Stage::start_glide_to(const Moment& next) {
  constexpr std::size_t most_things = 600;
  constexpr std::size_t most_places = 2400;
  const bool is_step = std::abs(next.turn.number - frame_->moment.turn.number) <= 1;
  if (scene_ && is_step && census_.things <= most_things && map_.places.size() <= most_places) {
    for (const Token& token : scene_->tokens) {
      glide_from_.emplace(token.id, token.area);
    }
  }
}

Stage::Reach Stage::reach_of(const TurnRecord& turn) const {
  static constexpr std::array of_portals{keys::origin, keys::destination, keys::layer};
  static constexpr std::array of_places{keys::kind, keys::x, keys::y, board_x_key, board_y_key};
  Reach reach = Reach::nothing;
  for (const Change& change : turn.changes) {
    const bool is_place = map_.by_name.contains(change.entity) ||
                          (change.key == keys::kind && change.new_value == Value(kinds::place));
    if (is_place ? std::ranges::count(of_places, change.key) > 0
                 : std::ranges::count(of_portals, change.key) > 0) {
      return Reach::map;
    }
    reach = is_place ? Reach::looks : reach;
  }
  return reach;
}

void Stage::read_place_looks() {
  place_looks_.clear();
  for (const BoardMap::Place& place : map_.places) {
    place_looks_.push_back(game_->look.appearance(*frame_->world, place.id));
    if (!place.cell && place_looks_.back().colour.empty()) {
      place_looks_.back().colour = authors_colour(*frame_->world, place.id);
    }
  }
  if (tiled_) {
    tiled_->read_tiles(*frame_->world, place_looks_);
    if (std::exchange(map_.scenery, tiled_->bounds()) != tiled_->bounds()) {
      map_.measure();
    }
  }
}

void Stage::survey() {
  if (!frame_ || std::exchange(is_surveyed_, true)) {
    return;
  }
  scene_.reset();
  const World& world = *frame_->world;
  census_ = take_census(world, frame_->game->look, *memory_);
  const std::size_t signature = map_signature(world, frame_->game->look);
  if (game_ != frame_->game || map_signature_ != signature ||
      map_.tiled != world.get(world_entity, tiled_key)) {
    game_ = frame_->game;
    map_signature_ = signature;
    const bool is_imported = game_->source.files.contains(std::string(map_file));
    map_ = map_of(world, game_->look, is_imported, *memory_);
    pictures_.art().use(game_);
    tiled_ = map_.tile_grid ? std::make_unique<TiledPicture>(map_, pictures_.art()) : nullptr;
    ground_signature_.reset();
  }
  read_place_looks();
  if (!editing_) {
    refit();
  }
}

bool Stage::has_tray() const {
  return !census_.nowhere.empty() || (editing_ && census_.things > 0);
}

const BoardScene& Stage::scene() {
  if (!scene_) {
    tokens_.clear();
    scene_ = frame_ ? make_scene(scene_parts(), camera_) : BoardScene();
  }
  return *scene_;
}

SceneParts Stage::scene_parts() const {
  return {.world = frame_->world.get(),
          .look = &game_->look,
          .map = &map_,
          .place_looks = &place_looks_,
          .census = &census_,
          .memory = memory_.get(),
          .selected = marks_.selected,
          .has_tray = has_tray()};
}

void Stage::set_camera(const Camera& camera) {
  if (std::exchange(camera_, camera) != camera) {
    scene_.reset();
    glide_from_.clear();
    ground_signature_.reset();
  }
}

void Stage::refit() {
  if (!fits_ || !game_ || map_.places.empty()) {
    return;
  }
  const QSizeF screen = camera_.screen;
  const double tray = has_tray() ? tray_width(census_.nowhere.size(), screen.height()) : 0;
  const double margin = ground_margin(map_, game_->look.board()) + (editing_ ? 14 : 0);
  const bool is_dots = map_.cells.isNull() && !map_.has_rooms;
  const double largest = is_dots ? std::max(64.0, screen.height() / 8) : 220;
  Camera camera = camera_;
  camera.unit = std::clamp(std::min((screen.width() - tray - 2 * margin) / map_.bounds.width(),
                                    (screen.height() - 2 * margin) / map_.bounds.height()),
                           1e-3, largest);
  camera.unit = camera.unit >= 16 ? std::floor(camera.unit) : camera.unit;
  // It gives way to the tray only as far as it must.
  const double spare = (screen.width() - map_.bounds.width() * camera.unit) / 2 - margin;
  camera.centre = map_.bounds.center() + QPointF(std::max(0.0, tray - spare) / camera.scale(), 0);
  set_camera(camera);
}

void Stage::resize(QSizeF size) {
  Camera camera = camera_;
  camera.screen = size;
  set_camera(camera);
  refit();
}

void Stage::fit() {
  fits_ = true;
  refit();
}

void Stage::flip() {
  Camera camera = camera_;
  camera.flipped = !camera.flipped;
  set_camera(camera);
  refit();
}

void Stage::zoom(double factor, QPointF about) {
  Camera camera = camera_;
  camera.unit = std::clamp(camera.unit * factor, std::min(camera.unit, 1.0), 400.0);
  camera.centre += camera_.to_map(about) - camera.to_map(about);
  fits_ = false;
  set_camera(camera);
}

void Stage::pan(QPointF pixels) {
  Camera camera = camera_;
  camera.centre -= pixels / camera.scale();
  fits_ = false;
  set_camera(camera);
}

void Stage::move_place(const EntityId& place, QPointF centre) {
  if (const auto found = map_.by_name.find(place); found != map_.by_name.end()) {
    map_.places[found->second].centre = centre;
    memory_->dragged[place] = centre;
    map_.measure();
    fits_ = false;
    scene_.reset();
    ground_signature_.reset();
  }
}

void Stage::set_editing(bool editing) {
  editing_ = editing;
  scene_.reset();
  refit();
}

void Stage::set_marks(BoardMarks marks) {
  const bool is_new = marks.selected != marks_.selected;
  marks_ = std::move(marks);
  if (is_new && scene_ && marks_.selected && frame_ &&
      frame_->world->is(*marks_.selected, kinds::thing) && token_of(*marks_.selected) == nullptr) {
    scene_.reset();
  }
}

const Token* Stage::token_of(const EntityId& thing) {
  const std::vector<Token>& tokens = scene().tokens;
  if (tokens_.empty()) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      tokens_.emplace(tokens[i].id, i);
    }
  }
  const auto found = tokens_.find(thing);
  return found == tokens_.end() ? nullptr : &tokens[found->second];
}

std::optional<QRectF> Stage::area_of(const EntityId& entity) {
  if (!frame_) {
    return std::nullopt;
  }
  for (const EntityId& holder : containers_of(*frame_->world, entity)) {
    if (const BoardMap::Place* place = map_.find(holder)) {
      return camera_.tile_at(place->centre, place->size);
    }
    if (const Token* token = token_of(holder)) {
      return token->area;
    }
  }
  if (frame_->world->is(entity, kinds::portal)) {
    for (const BoardMap::Way& way : map_.ways) {
      if (way.stands_for(entity)) {
        const QPointF middle = point_along(course_of(map_, way, camera_), 0.5);
        return QRectF(middle, middle).adjusted(-6, -6, 6, 6);
      }
    }
  }
  return std::nullopt;
}

std::optional<EntityId> Stage::portal_at(QPointF point) const {
  const QPointF at = camera_.to_map(point);
  double nearest = std::min(6.0, camera_.unit / 6);
  std::optional<EntityId> portal;
  for (const BoardMap::Way& way : map_.ways) {
    const QRectF span(map_.places[way.from].centre, map_.places[way.to].centre);
    if (((way.implied || way.is_wire) && !editing_) || !map_.reach_of(way).contains(at)) {
      continue;
    }
    const double distance = way.implied ? QLineF(camera_.to_screen(span.center()), point).length()
                                        : distance_to(course_of(map_, way, camera_), point);
    if (distance < nearest) {
      nearest = distance;
      portal = way.portal;
    }
  }
  return portal;
}

std::optional<EntityId> Stage::place_at(const std::vector<Tile>& tiles, QPointF at) const {
  const QPoint cell = map_.cell_at(at);
  const BoardMap::Place* top = nullptr;
  for (const Tile& tile : tiles) {
    const BoardMap::Place& place = *tile.place;
    const bool is_hit = place.cell ? place.cell == cell : holds(place, at);
    if (!is_hit) {
      continue;
    }
    // A free place is drawn over the grid, and over the groups that it is in.
    const bool lies_below =
        top != nullptr && (place.cell || (place.is_group && !top->area().contains(place.area())));
    top = lies_below ? top : &place;
  }
  return top == nullptr ? std::nullopt : std::optional(top->id);
}

BoardSpot Stage::spot_at(QPointF point) {
  const BoardScene& seen = scene();
  BoardSpot spot{.at = camera_.to_map(point), .in_tray = seen.tray.contains(point)};
  if (!frame_ || !QRectF(QPointF(), camera_.screen).contains(point)) {
    return spot;
  }
  for (std::size_t i = spot.in_tray ? seen.first_in_tray : 0; i < seen.tokens.size(); ++i) {
    if (scaled(seen.tokens[i].area, 0.86).contains(point)) {
      spot.thing = seen.tokens[i].id;
    }
  }
  if (spot.in_tray) {
    return spot;
  }
  spot.place = place_at(seen.tiles, spot.at);
  // One who stands before a room is in it.
  if ((map_.has_rooms || map_.has_boxes) && spot.thing) {
    spot.place = outermost_of(*frame_->world, *spot.thing);
  }
  spot.portal = spot.thing ? std::nullopt : portal_at(point);
  return spot;
}

std::optional<EntityId> Stage::place_towards(const std::optional<EntityId>& from,
                                             QPointF direction) const {
  const BoardMap::Place* start = from ? map_.find(*from) : nullptr;
  const QPointF origin = start != nullptr ? start->centre : camera_.centre;
  std::optional<EntityId> best = start != nullptr ? from : std::nullopt;
  std::optional<double> least;
  for (const BoardMap::Place& place : map_.places) {
    const QPointF offset = (place.centre - origin) * (camera_.flipped ? -1 : 1);
    const double ahead = QPointF::dotProduct(offset, direction);
    const double cost = 3 * QLineF({}, offset).length() - 2 * ahead;
    if ((start == nullptr || ahead > 0.01) && (!least || cost < *least)) {
      least = cost;
      best = place.id;
    }
  }
  return best;
}

}  // namespace elsewhen::ide
