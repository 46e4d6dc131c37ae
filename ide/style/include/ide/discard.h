#pragma once

class QLayout;
class QWidget;

namespace elsewhen::ide {

/// Hides the widget and takes its object name now, and deletes it once events are handled again.
/// So it may be called from one of the widget's own signals.
void discard(QWidget& widget);

/// The same for all that a layout holds, which must be widgets.
void discard_contents(QLayout& layout);

}  // namespace elsewhen::ide
