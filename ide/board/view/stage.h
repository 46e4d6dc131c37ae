#pragma once

#include <memory>
#include <optional>
#include <span>
#include <unordered_map>

#include <QPixmap>

#include "ide/board_marks.h"
#include "ide/board_tool.h"
#include "ide/frame.h"

#include "map/board_map.h"
#include "map/board_memory.h"
#include "map/camera.h"
#include "scene/board_scene.h"
#include "scene/census.h"
#include "scene/token_pictures.h"
#include "tiled/tiled_picture.h"

namespace elsewhen::ide {

/// What a board shows of the pointer and the keys.
struct Pointer {
  QPointF at;
  /// A thing that is being dragged, or else a picture of something new.
  std::optional<EntityId> thing;
  QPixmap picture;
  /// The place that a portal is being drawn from.
  std::optional<EntityId> line_from;
  /// The place that the keys point at.
  std::optional<EntityId> key_place;
};

/// A frame as a board shows it: where everything is on the screen, and its painting.
class Stage {
public:
  explicit Stage(Problems& problems) : pictures_(problems) {}

  /// Returns whether things should glide to their new places.
  bool show(const FramePointer& frame);
  /// A large world is not gone through for each frame, but only where its turn shows the need. So
  /// after a jump its map may be out of date, until survey() is called.
  bool is_surveyed() const { return is_surveyed_; }
  void survey();
  const FramePointer& frame() const { return frame_; }
  const BoardMap& map() const { return map_; }
  const Camera& camera() const { return camera_; }
  /// Made when it is needed, and valid until the stage changes.
  const BoardScene& scene();
  BoardMemory& memory() { return *memory_; }
  void share_memory(const Stage& other) { memory_ = other.memory_; }

  void resize(QSizeF size);
  void fit();
  void flip();
  void zoom(double factor, QPointF about);
  void pan(QPointF pixels);
  void move_place(const EntityId& place, QPointF centre);
  /// While the map is edited it stays where it is, and all its portals can be hit.
  void set_editing(bool editing);

  void set_marks(BoardMarks marks);
  const BoardMarks& marks() const { return marks_; }

  BoardSpot spot_at(QPointF point);
  /// Of the entity, or of the nearest thing or place that holds it and is drawn.
  std::optional<QRectF> area_of(const EntityId& entity);
  /// Null if the thing is not drawn. Valid for as long as the scene is.
  const Token* token_of(const EntityId& thing);
  /// The place that comes next in a direction on the screen, or the middle one without a start.
  std::optional<EntityId> place_towards(const std::optional<EntityId>& from,
                                        QPointF direction) const;

  /// `glide` runs from 0 to 1 while things move.
  void paint(QPainter& painter, const QPalette& palette, double glide);
  QPixmap picture_of(const Token& token, const QPalette& palette, double size, double pixel_ratio);
  /// It has been carried there, and need not glide.
  void skip_glide(const EntityId& thing) { carried_ = thing; }

  BoardAim aim;
  Pointer pointer;

private:
  /// How much of the board a turn changes, beside its things.
  enum class Reach : std::uint8_t { nothing, looks, map };

  /// Notes where the tokens are now, unless they are too many or the moment too far to glide to.
  void start_glide_to(const Moment& next);
  Reach reach_of(const TurnRecord& turn) const;
  bool has_tray() const;
  SceneParts scene_parts() const;
  void read_place_looks();
  void set_camera(const Camera& camera);
  void refit();
  std::optional<EntityId> portal_at(QPointF point) const;
  /// `at` is in the map's units.
  std::optional<EntityId> place_at(const std::vector<Tile>& tiles, QPointF at) const;
  void paint_backdrop(QPainter& painter, const Theme& theme);
  void paint_tokens(QPainter& painter, std::span<const Token> tokens, double glide);
  void paint_carried(QPainter& painter);

  FramePointer frame_;
  std::shared_ptr<const GameInfo> game_;
  std::shared_ptr<BoardMemory> memory_ = std::make_shared<BoardMemory>();
  BoardMap map_;
  std::size_t map_signature_ = 0;
  std::vector<Appearance> place_looks_;
  Census census_;
  Reach reach_ = Reach::nothing;
  bool is_surveyed_ = true;
  Camera camera_;
  bool fits_ = true;
  bool editing_ = false;
  BoardMarks marks_;

  std::optional<BoardScene> scene_;
  /// Indices of the scene's tokens, filled when first needed.
  std::unordered_map<EntityId, std::size_t> tokens_;
  /// Where the tokens were in the frame before.
  std::unordered_map<EntityId, QRectF> glide_from_;
  std::optional<EntityId> carried_;

  TokenPictures pictures_;
  /// Null unless the map is from Tiled.
  std::unique_ptr<TiledPicture> tiled_;
  QPixmap ground_;
  /// What the ground was painted from. None if the map or the camera has changed since.
  std::optional<std::size_t> ground_signature_;
};

}  // namespace elsewhen::ide
