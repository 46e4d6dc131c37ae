#pragma once

#include <cstddef>
#include <set>

#include "ide/debugging.h"

#include "debug_tree.h"

namespace elsewhen::ide {

/// The variables of one frame of a paused script. The parts of one are read when it is opened, a
/// page at a time.
class VariableTree : public DebugTree {
  Q_OBJECT

public:
  explicit VariableTree(Debugging& debugging);

  /// `frame` is an index into the stack of the pause. What was open stays so.
  void show_frame(std::size_t frame);

protected:
  void changeEvent(QEvent* event) override;

private:
  /// Lists the parts of `parent` from that index on. The tree's root stands for the frame.
  void add_page(QTreeWidgetItem& parent, std::size_t first);
  void open(QTreeWidgetItem* item);
  void activate(QTreeWidgetItem* item);
  void colour(QTreeWidgetItem& item) const;

  Debugging* debugging_;
  std::size_t frame_ = 0;
  /// The variables that are open, by the names that lead to them.
  std::set<QStringList> opened_;
};

}  // namespace elsewhen::ide
