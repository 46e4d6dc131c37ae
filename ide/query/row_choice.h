#pragma once

#include <functional>

class QAbstractItemView;

namespace elsewhen::ide {

/// Lets a view's row be chosen by a plain click or Return, and copied by Ctrl+C. The view keeps the
/// arrow keys, and leaves letters to the window.
void offer_rows(QAbstractItemView& view, std::function<void(int row)> choose,
                std::function<void()> copy = {});

}  // namespace elsewhen::ide
