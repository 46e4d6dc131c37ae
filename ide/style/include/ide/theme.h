#pragma once

#include <cstdint>

#include <QColor>
#include <QFont>

#include "elsewhen/branch.h"
#include "elsewhen/card.h"

class QPalette;

namespace elsewhen::ide {

/// The colours that panels paint with. Ask for them when painting, as the theme can change.
struct Theme {
  bool dark = false;
  QColor window;  ///< Behind the panels: bars and gaps.
  QColor panel;   ///< A panel's own ground.
  QColor raised;  ///< What lies on a panel: a card, a header, a field.
  QColor line;    ///< Borders and rules.
  QColor text;
  QColor muted;   ///< Text of second rank.
  QColor accent;  ///< The cursor, links, and the main button.
  QColor on_accent;
  QColor selected;   ///< The ground of a selected row. Text keeps its colour on it.
  QColor highlight;  ///< What an effect touched, or a difference.
  QColor good;
  QColor bad;

  /// The colour that was chosen for it, or else one from a set that colour-blind people can tell
  /// apart.
  QColor of_branch(const Branch& branch) const;
  /// The n-th of that set, round and round.
  QColor series(std::int64_t index) const;
  /// For a card whose look gives it none.
  QColor of_card(CardKind kind) const;
};

/// The theme that a widget's palette belongs to.
const Theme& theme_of(const QPalette& palette);

/// Sets the application's style, palette and style sheet. Widgets get a PaletteChange event.
///
/// The style sheet knows these values of a widget's `role` property: `primary` on the one button
/// that matters most, `too_dear` on one whose price cannot be paid, `bar` on a strip of controls,
/// `notice` on a frame that floats over a panel, and `heading`, `muted` and `refusal` on a label.
void apply_theme(bool dark);

/// The system's font of fixed width, at the size of the application's.
QFont code_font();

}  // namespace elsewhen::ide
