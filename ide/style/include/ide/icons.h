#pragma once

#include <QIcon>

/// Line icons that take the colour of the text around them, and are sharp at any size.

namespace elsewhen::ide {

/// From SVG path data on a 24 by 24 grid. `stroked` is drawn as lines, and `filled` as shapes.
QIcon line_icon(const char* stroked, const char* filled = "");

namespace icons {

QIcon add();
QIcon back();
QIcon bookmark();
QIcon branch();
QIcon close();
QIcon comment();
QIcon copy();
QIcon first();
QIcon folder();
QIcon last();
QIcon next();
QIcon pause();
QIcon play();
QIcon previous();
QIcon problem();
QIcon remove();
QIcon run();
QIcon search();
QIcon step();
QIcon stop();

}  // namespace icons

/// The program's own mark.
QIcon application_icon();

}  // namespace elsewhen::ide
