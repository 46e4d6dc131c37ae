#pragma once

#include <optional>
#include <string>

#include "ide/cursor.h"

#include "notice.h"

namespace elsewhen {
struct ReplayReport;
}

namespace elsewhen::ide {

/// Offers to replay a branch under a new version of the rules, and tells what came of it.
class ReplayStrip : public Notice {
  Q_OBJECT

public:
  explicit ReplayStrip(Cursor& cursor);

  /// `adoption` is the act that brought the version in. `lead` is a sentence that says how it came.
  void offer(const Outcome& adoption, const std::string& version, const QString& lead);

private:
  /// Without a time, from the start.
  void run(const std::optional<Time>& from);
  void conclude(const ReplayReport& report, BranchId source);
  QString list_illegal(const ReplayReport& report);

  Cursor* cursor_;
  QPushButton* from_start_;
  QPushButton* from_here_;
  /// Where the cursor was when the code changed.
  Moment source_{};
  /// Where that left it. Another version from just there is still about the same source.
  std::optional<Moment> adopted_;
  std::string version_;
};

}  // namespace elsewhen::ide
