#pragma once

#include <optional>
#include <vector>

#include "elsewhen/moment.h"

namespace elsewhen::ide {

/// A stat's value at the end of a turn, which holds until the next point.
struct LinePoint {
  Turn turn;
  std::optional<double> value;  ///< None where it is no number.

  friend bool operator==(const LinePoint&, const LinePoint&) = default;
};

/// One stat on one branch.
struct ChartLine {
  BranchId branch;
  /// Where it leaves the nearest ancestor that has a line, or else turn 0.
  Turn first;
  /// As far as it has been read.
  Turn last;
  /// At `first`, and then at each change.
  std::vector<LinePoint> points{};

  /// None outside the line, too.
  std::optional<double> value_at(Turn turn) const;
};

}  // namespace elsewhen::ide
