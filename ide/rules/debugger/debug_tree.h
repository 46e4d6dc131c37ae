#pragma once

#include <QStringList>
#include <QTreeWidget>

namespace elsewhen::ide {

/// A list in the debugger's pane, with the look that they share.
class DebugTree : public QTreeWidget {
public:
  /// The first heading is its accessible name too.
  DebugTree(const char* name, const QStringList& headings);
};

}  // namespace elsewhen::ide
