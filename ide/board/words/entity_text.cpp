#include "entity_text.h"

#include <algorithm>
#include <array>

#include "elsewhen/stats.h"

#include "ide/text.h"

namespace elsewhen::ide {

QString title_of(const Frame& frame, const EntityId& entity) {
  return to_qt(frame.game->look.title(*frame.world, entity));
}

QString name_of(const Frame& frame, const EntityId& entity) {
  return capitalised(title_of(frame, entity));
}

QStringList own_stats(const World& world, const EntityId& entity, qsizetype most) {
  static constexpr std::array<std::string_view, 10> drawn{
      "kind", "type", "location", "x", "y", "board_x", "board_y", "sprite", "colour", "label"};
  constexpr qsizetype longest = 40;
  QStringList lines;
  for (const auto& [key, value] : world.stats(entity)) {
    if (lines.size() < most && !is_engines_key(key) && !value.is(ValueType::list) &&
        !value.is(ValueType::map) && std::ranges::count(drawn, key.view()) == 0) {
      lines.push_back(to_qt(key) + " " + to_qt(to_label(value)).left(longest));
    }
  }
  return lines;
}

}  // namespace elsewhen::ide
