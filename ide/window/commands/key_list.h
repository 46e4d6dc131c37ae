#pragma once

#include <QList>

class QMenu;
class QWidget;

namespace elsewhen::ide {

/// Shows the commands of the menus that have keys, and the panels' own keys, in a dialog that does
/// not block.
void show_keys(const QList<QMenu*>& menus, QWidget* parent);

}  // namespace elsewhen::ide
