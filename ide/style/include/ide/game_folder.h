#pragma once

#include <filesystem>
#include <functional>

class QWidget;

namespace elsewhen::ide {

class Cursor;

/// Calls `then` with the document's game folder. If it has none, it first asks for a new or empty
/// folder, in a dialog called `game_folder_dialog`, and writes the frame's game there. Failures,
/// also those of `then`, go to the problems. `then` is dropped if the user cancels or `parent`
/// goes.
void with_game_folder(Cursor& cursor, QWidget* parent,
                      std::function<void(const std::filesystem::path&)> then);

}  // namespace elsewhen::ide
