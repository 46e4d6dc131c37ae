#pragma once

#include <QWidget>

#include "ide/chart_view.h"
#include "ide/cursor.h"

namespace elsewhen::ide {

/// A chart, with a picker for its stat. It answers Cursor::chart_wanted().
class ChartPanel : public QWidget {
  Q_OBJECT

public:
  explicit ChartPanel(Cursor& cursor, QWidget* parent = nullptr);

  ChartView& view() const { return *view_; }

private:
  ChartView* view_;
  std::optional<StatName> named_;  ///< What the picker was last told.
};

}  // namespace elsewhen::ide
