#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include <QObject>

#include "ide/document.h"
#include "ide/frame.h"

#include "told_turn.h"

namespace elsewhen::ide {

/// The short turns around the cursor's, as its viewer saw them, which are read ahead on another
/// thread.
class NearbyTurns : public QObject {
  Q_OBJECT

public:
  using Turns = std::vector<std::shared_ptr<const ToldTurn>>;

  NearbyTurns(Document& document, QObject* parent);

  /// Those that are at hand, earliest first and without the frame's own. It sends for the rest.
  Turns around(const Frame& frame);

Q_SIGNALS:
  /// around() may have more to give.
  void grew();

private:
  void forget_outgrown();
  void send_for_missing(const Frame& frame);

  Document* document_;
  BranchId branch_;
  std::optional<EntityId> viewer_;
  /// Null for a turn that is too long to be told in passing.
  std::map<Turn, std::shared_ptr<const ToldTurn>> known_;
};

/// Whether a turn of these moves can be taken in at a glance.
bool is_short(const std::vector<Move>& moves);

}  // namespace elsewhen::ide
