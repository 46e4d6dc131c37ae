#pragma once

#include <cstddef>

#include <QColor>
#include <QString>

#include "ide/frame.h"

#include "child_spots.h"
#include "turns/outline.h"

/// What the review's rows say. The frame is the one on show, which may be of another turn.

namespace elsewhen::ide {

struct RowWords {
  QString text;
  QString detail{};  ///< A move's notation, or a change's before and after.
  QColor colour{};   ///< Of the player who moves.
  QString aside{};   ///< What a move cost.
};

/// A turn that shows one move tells that move too.
RowWords words_for_turn(const Frame& frame, const ReviewOutline& outline);
RowWords words_for_move(const Frame& frame, const ToldTurn& told, std::size_t move);
RowWords words_for_effect(const Frame& frame, const ToldTurn& told, std::size_t effect);
RowWords words_for_change(const Frame& frame, const ToldTurn& told, std::size_t tick);

/// For the row that stands for the spots before that index.
RowWords words_for_earlier(const ChildSpots& spots, std::size_t edge);
/// For the row that stands for the spots from that index on.
RowWords words_for_later(const ChildSpots& spots, std::size_t edge);

}  // namespace elsewhen::ide
