#pragma once

#include <map>
#include <optional>
#include <vector>

#include <QObject>

#include "elsewhen/look.h"
#include "elsewhen/workbench.h"

#include "ide/cursor.h"

namespace elsewhen::ide {

/// The values of a few stats over the turns that are in view, and those that are planned, as the
/// cursor's viewer sees them. They are read on another thread.
class CalendarValues : public QObject {
  Q_OBJECT

public:
  using Source = std::pair<StatName, BranchId>;

  struct Cell {
    Value value;
    bool changed = false;
    Value before{};  ///< Only if it changed.
  };

  CalendarValues(Cursor& cursor, QObject* parent);

  /// None if it has not been read.
  std::optional<Cell> cell(const Source& source, Turn turn) const;
  /// Reads those turns and some around them, unless it has them. It forgets all other sources.
  void want(const std::vector<Source>& sources, Turn first, Turn last);

  /// The last value up to that turn that the plans of the cursor's moment set. Before their first
  /// step it is the present value, with the turn -1. None after their last.
  std::optional<StatPoint> planned(const StatName& stat, Turn turn) const;
  /// The last turn for which any is planned, or 0.
  Turn horizon() const { return horizon_; }
  /// Reads the frame's plans for those stats.
  void want_plans(const std::vector<StatName>& stats);

Q_SIGNALS:
  void arrived();
  void plans_changed();

private:
  struct Stretch {
    Turn first;
    Time until;
    std::vector<StatPoint> points{};
  };

  bool has(const Source& source, Turn first, Turn last) const;

  Cursor* cursor_;
  Document* document_;
  std::map<Source, Stretch> stretches_;
  std::map<StatName, std::vector<StatPoint>> planned_;
  Turn horizon_;
  /// Rises when the plans that are being read are no longer wanted.
  int plans_request_ = 0;
};

}  // namespace elsewhen::ide
