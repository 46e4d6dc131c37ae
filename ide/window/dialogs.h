#pragma once

#include <functional>

#include <QList>

#include "elsewhen/match.h"

#include "ide/frame.h"

class QMenu;
class QWidget;

/// The window's small dialogs. None blocks, and each deletes itself.

namespace elsewhen::ide {

/// Lists the commands of the menus that have keys.
void show_keys(const QList<QMenu*>& menus, QWidget* parent);

void ask_game_name(QWidget* parent, const std::function<void(const QString&)>& then);

/// Asks for a seed and the game's options, starting from those of the frame.
void ask_match_settings(const Frame& frame, QWidget* parent,
                        const std::function<void(const Match::Start&)>& then);

/// Warns that code has been typed and not applied.
void ask_to_discard_code(QWidget* parent, const std::function<void()>& then);

}  // namespace elsewhen::ide
