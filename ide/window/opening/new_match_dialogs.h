#pragma once

#include <functional>

#include <QString>

#include "elsewhen/match.h"

#include "ide/frame.h"

class QWidget;

/// What is asked before a new game or match is made. Neither dialog blocks.

namespace elsewhen::ide {

void ask_game_name(QWidget* parent, const std::function<void(const QString&)>& then);

/// Asks for a seed and the game's options, starting from those of the frame.
void ask_match_settings(const Frame& frame, QWidget* parent,
                        const std::function<void(const Match::Start&)>& then);

}  // namespace elsewhen::ide
