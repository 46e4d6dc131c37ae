#pragma once

#include "ground.h"
#include "scene/token_pictures.h"

class QPainter;

namespace elsewhen::ide {

/// Paints all of it, for a stage to keep until the tiles or the camera change.
void paint_ground(QPainter& painter, const Ground& ground, TokenPictures& pictures);

}  // namespace elsewhen::ide
