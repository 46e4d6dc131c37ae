#include "ground.h"

#include <algorithm>

#include "ide/colours.h"

namespace elsewhen::ide {

double frame_width(const Ground& ground) {
  return ground.look->frame.empty() ? 0 : std::min(0.1 * ground.camera->unit, 8.0);
}

QColor wood_of(const BoardLook& look) {
  return look.colours.empty() ? QColor(0xDDB46C) : to_colour(look.colours.front());
}

TileColours::TileColours(const Ground& ground) {
  const std::vector<std::string>& given = ground.look->colours;
  if (ground.map->style != BoardLook::Style::checkered) {
    const QColor plain = given.empty() ? ground.theme->raised : to_colour(given.front());
    even_ = odd_ = ground.map->is_lined() ? wood_of(*ground.look) : plain;
  } else if (given.empty()) {
    even_ = QColor(0xB48A64);
    odd_ = QColor(0xEDDAB9);
  } else {
    even_ = to_colour(given.front());
    odd_ = given.size() > 1 ? to_colour(given[1]) : even_.lighter(130);
  }
}

}  // namespace elsewhen::ide
