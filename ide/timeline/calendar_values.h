#pragma once

#include <map>
#include <optional>
#include <vector>

#include <QObject>

#include "elsewhen/look.h"
#include "elsewhen/workbench.h"

#include "ide/document.h"

namespace elsewhen::ide {

/// The values of a few stats over the turns that are in view, read on another thread.
class CalendarValues : public QObject {
  Q_OBJECT

public:
  using Source = std::pair<StatName, BranchId>;

  struct Cell {
    Value value;
    bool changed = false;
    Value before{};  ///< Only if it changed.
  };

  CalendarValues(Document& document, QObject* parent);

  /// None if it has not been read.
  std::optional<Cell> cell(const Source& source, Turn turn) const;
  /// Reads those turns and some around them, unless it has them. It forgets all other sources.
  void want(const std::vector<Source>& sources, Turn first, Turn last);

Q_SIGNALS:
  void arrived();

private:
  struct Stretch {
    Turn first;
    Time until;
    std::vector<StatPoint> points{};
  };

  bool has(const Source& source, Turn first, Turn last) const;

  Document* document_;
  std::map<Source, Stretch> stretches_;
};

}  // namespace elsewhen::ide
