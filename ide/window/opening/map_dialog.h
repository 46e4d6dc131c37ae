#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "elsewhen/map_file.h"

class QWidget;

namespace elsewhen::ide {

/// A game's folder, or none for no game at all.
using GameChoice = std::optional<std::filesystem::path>;

/// Says what a map holds, and asks what to play on it. `open_game` is offered first. It returns at
/// once.
void ask_game_for_map(const MapFile& map, const GameChoice& open_game, QWidget* parent,
                      const std::function<void(const GameChoice&)>& then);

}  // namespace elsewhen::ide
