#pragma once

#include "token_press.h"

class QPainter;

/// The part of a board that things stand on: places, portals, walls and coordinates.

namespace elsewhen::ide {

struct Ground {
  const BoardMap* map;
  const BoardLook* look;
  const Scene* scene;
  const Camera* camera;
  const Theme* theme;
};

/// How many pixels the frame and the coordinates need around the map.
double ground_margin(const BoardMap& map, const BoardLook& look);

void paint_ground(QPainter& painter, const Ground& ground, TokenPress& press);

}  // namespace elsewhen::ide
