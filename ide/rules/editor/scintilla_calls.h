#pragma once

#include <QColor>
#include <Qsci/qsciscintilla.h>

/// Calls of Scintilla that its Qt wrapper lacks. A file that includes this must be compiled with
/// Qt's keywords: see `CMakeLists.txt`.

namespace elsewhen::ide {

using Sci = QsciScintilla;

inline constexpr int number_margin = 0;
inline constexpr int sign_margin = 1;

// Scintilla's own overloads are ambiguous for plain numbers.

inline long send(const Sci& view, unsigned message, long first = 0, long second = 0) {
  return view.SendScintilla(message, static_cast<unsigned long>(first), second);
}

inline void send_text(const Sci& view, unsigned message, long first, const QString& text) {
  view.SendScintilla(message, static_cast<uintptr_t>(first), text.toUtf8().constData());
}

inline void set_style(const Sci& view, int style, const QColor& ink, const QColor& ground) {
  const auto packed = [](const QColor& colour) {
    return colour.red() + colour.green() * 0x100L + colour.blue() * 0x10000L;
  };
  send(view, Sci::SCI_STYLESETFORE, style, packed(ink));
  send(view, Sci::SCI_STYLESETBACK, style, packed(ground));
}

}  // namespace elsewhen::ide
