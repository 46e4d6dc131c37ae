#pragma once

#include <QString>

#include "ide/calendar_view.h"

#include "calendar_grid.h"

class QPainter;

namespace elsewhen::ide {

/// Draws the rows and the columns that are in view.
void paint_calendar(QPainter& painter, const CalendarView& view, const CalendarGrid& grid,
                    const Cursor& cursor);

/// The stat's name, and the branch's if the column keeps to one.
QString heading_of(const CalendarColumn& column, const Document& document);

}  // namespace elsewhen::ide
