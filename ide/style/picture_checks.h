#pragma once

#include <QByteArray>
#include <QImage>

/// Pictures that may come from anyone. `docs/limits.md` has the limits.

namespace elsewhen::ide {

/// Null unless it is a PNG, JPEG, GIF or BMP of a sane size.
QImage bitmap_from(const QByteArray& bytes);

/// Whether it is XML that leads to no other file, and does not unfold into too much. Qt would
/// follow an image's path anywhere, and a chain of `<use>` until the stack ends.
bool is_harmless_svg(const QByteArray& bytes);

}  // namespace elsewhen::ide
