#pragma once

#include <span>

#include <QPolygonF>
#include <QString>

#include "elsewhen/value.h"

/// Designers may edit the stats that came with an imported map, so any part of one may be of any
/// type. These read it without throwing.

namespace elsewhen::ide {

/// It is kept small enough to be a number of pixels. `usual` if the value is no number.
double real_in(const Value& value, double usual = 0);

/// Empty if the value is no text.
QString text_in(const Value& value);

/// Empty if the value is no list. Valid for as long as the value is.
std::span<const Value> items_in(const Value& value);

/// Those items of a list that are lists of two.
QPolygonF points_in(const Value& value);

}  // namespace elsewhen::ide
