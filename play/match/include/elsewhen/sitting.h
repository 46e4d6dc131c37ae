#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "elsewhen/match_archive.h"
#include "elsewhen/referee.h"
#include "elsewhen/rule_shelf.h"

namespace elsewhen {

/// Play on one journal, under whichever rules are in force as it goes. One thread at a
/// time may use it.
class Sitting {
public:
  /// The shelf, the journal and any witness must outlive it. `line` is the branch whose past the
  /// cards see.
  Sitting(RuleShelf& shelf, Journal& journal, MatchArchive::Line line,
          const Witness* witness = nullptr)
      : shelf_(&shelf),
        journal_(&journal),
        witness_(witness),
        archive_(shelf.history(), std::move(line)) {}

  Journal& journal() { return *journal_; }
  MatchArchive& archive() { return archive_; }

  /// Records turn 0, in an empty journal.
  void set_up(const std::shared_ptr<const Rulebook>& game, std::int64_t seed, const Value& options);

  /// Valid until the next call: an edit may have brought in other rules.
  Referee& referee();

  /// To be called after the journal was rolled back behind the referee's back.
  void resume() { referee_.reset(); }

private:
  RuleShelf* shelf_;
  Journal* journal_;
  const Witness* witness_;
  MatchArchive archive_;
  Value version_;
  std::shared_ptr<const Rulebook> rulebook_;
  std::optional<Referee> referee_;
};

}  // namespace elsewhen
