#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include <QObject>

#include "elsewhen/look.h"

#include "ide/chart_line.h"
#include "ide/document.h"

namespace elsewhen::ide {

/// Chooses the branches of a chart and reads their lines, piece by piece and then as they grow. It
/// has a thread and a match of its own, so a long history holds up no other reader.
class ChartLoader : public QObject {
  Q_OBJECT

public:
  static constexpr std::size_t most_lines = 8;

  ChartLoader(Document& document, QObject* parent);

  /// In the order that their branches were made.
  const std::vector<ChartLine>& lines() const { return lines_; }
  /// How many branches there were to choose from.
  std::size_t candidates() const { return candidates_; }
  bool is_loading() const { return loading_; }

  /// It costs next to nothing if neither these nor the history have changed.
  void show(const StatName& stat, BranchId around);
  /// Forgets all lines. Those to come are as that viewer saw them.
  void view_as(const std::optional<EntityId>& viewer);

Q_SIGNALS:
  void changed();

private:
  void choose_lines(BranchId around);
  void load_next();
  void take(BranchId branch, const Time& reached, const std::vector<LinePoint>& points);

  Document* document_;
  std::optional<StatName> stat_;
  std::optional<EntityId> viewer_;
  std::vector<ChartLine> lines_;
  std::map<BranchId, Time> read_until_;
  std::size_t candidates_ = 0;
  bool history_changed_ = false;
  bool loading_ = false;
  /// Rises when what is being read may no longer be wanted.
  int request_ = 0;
  std::optional<Match> match_;  ///< The lane's alone.
  std::unique_ptr<Lane> lane_;
};

}  // namespace elsewhen::ide
