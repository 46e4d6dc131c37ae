#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "elsewhen/archive.h"
#include "elsewhen/history.h"

namespace elsewhen {

/// Lets cards read stored history, or else what a record says that they read.
class MatchArchive final : public Archive {
public:
  /// Gives a branch that sees the play so far. None before a new root is kept.
  using Line = std::function<std::optional<BranchId>()>;

  /// The history must outlive it.
  MatchArchive(const History& history, Line line) : history_(&history), line_(std::move(line)) {}

  /// From now on, what was looked up in that turn has the same answers again.
  void pin(const TurnRecord& source);

  Value own_past(Turn turn, const StatName& stat) const override;
  Value look_up(const Lookup& lookup, const Reader& reader) const override;

private:
  struct Pin {
    Lookup lookup;
    Reader reader;
    Value value;
  };

  const History* history_;
  Line line_;
  std::optional<Turn> pinned_turn_;
  std::vector<Pin> pins_;
};

}  // namespace elsewhen
