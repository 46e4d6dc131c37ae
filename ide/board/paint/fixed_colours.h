#pragma once

#include <QColor>

/// What lies on a game's own colours is the same in either theme.

namespace elsewhen::ide {

/// The ground of a price, a count or a badge. Its text is white.
inline constexpr QColor plate_colour{0x23, 0x28, 0x3A};

/// The ground of a price that cannot be paid.
inline constexpr QColor too_dear_colour{0xC6, 0x28, 0x28};

/// Of what is chosen or pointed out.
inline constexpr QColor aim_colour{0x1F, 0x66, 0xC9};

/// Around a dot or a token that may be black.
inline constexpr QColor rim_colour{0x8A, 0x93, 0xA3};

}  // namespace elsewhen::ide
