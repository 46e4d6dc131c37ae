#pragma once

#include <span>

#include "scene/board_scene.h"
#include "stage.h"

namespace elsewhen::ide {

/// Paints what a stage lights up. It lives for one painting.
class Overlay {
public:
  Overlay(QPainter& painter, Stage& stage, const Theme& theme)
      : painter_(&painter), stage_(&stage), theme_(&theme) {}

  void paint_below_things();
  /// How many more things each token stands for.
  void paint_counts(std::span<const Token> tokens);
  void paint_tray();
  void paint_above_things();
  /// The price of the move under the pointer, or the reason why it is not legal.
  void paint_note();

private:
  /// Tints the place that an entity is, or is in.
  void tint(const EntityId& entity, const QColor& colour);
  void ring(const EntityId& entity, const QPen& pen);
  void dim_all_but_targets(int alpha);
  void paint_spotlight();
  void mark_ready(const EntityId& entity);
  void mark_target(const EntityId& target);
  void mark_last_move();
  void underlay_changed_things();
  void mark_changes();
  /// Writes on each portal of a small graph how many turns it takes, unless that is one.
  void mark_lengths();
  void mark_route(const BoardRoute& route);
  void cross_out(const EntityId& entity);

  QPainter* painter_;
  Stage* stage_;
  const Theme* theme_;
};

}  // namespace elsewhen::ide
