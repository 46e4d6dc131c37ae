#pragma once

class QMenu;
class QToolBar;

namespace elsewhen::ide {

class Workspace;

/// Adds the choice between the layouts to a menu and a tool bar. It goes when the tool bar does.
void add_layout_commands(Workspace& workspace, QMenu& menu, QToolBar& bar);

}  // namespace elsewhen::ide
