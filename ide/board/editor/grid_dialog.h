#pragma once

#include <functional>

#include <QSize>

#include "elsewhen/grid.h"

class QWidget;

namespace elsewhen::ide {

/// Asks for a grid's size and portals without blocking, and calls `then` unless it is cancelled.
void ask_for_grid(QWidget* parent, std::function<void(QSize, Grid::Portals)> then);

}  // namespace elsewhen::ide
