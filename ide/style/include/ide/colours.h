#pragma once

#include <string>

#include <QColor>

/// Colours that are made from a game's or a theme's.

namespace elsewhen::ide {

/// A colour as a look writes it, `#rrggbb`. It is invalid if the code is empty.
QColor to_colour(const std::string& code);

/// The same, but `usual` where the look leaves the colour open.
QColor colour_or(const std::string& code, const QColor& usual);

/// `alpha` runs from 0, which is clear, to 255.
QColor with_alpha(QColor colour, int alpha);

/// The opaque colour that lies `share` of the way from one to the other.
QColor mixed(const QColor& from, const QColor& to, double share);

/// Black or white, whichever can be read on the ground.
QColor ink_on(const QColor& ground);

}  // namespace elsewhen::ide
