#pragma once

#include <optional>
#include <vector>

#include "elsewhen/history.h"
#include "elsewhen/journal.h"

namespace elsewhen {

/// A cursor in the tree of branches, with the world as it stands there. It is the only way that
/// stored history and the live world meet: seek() reads, and draft() and keep() write.
class Timeline {
public:
  /// Starts before any root, with an empty world. The history must outlive the timeline.
  explicit Timeline(History& history) : history_(&history) {}
  Timeline(const Timeline&) = delete;
  Timeline& operator=(const Timeline&) = delete;
  ~Timeline() = default;

  /// With whatever has been drafted and not yet kept.
  const World& world() const { return world_; }
  /// Where the cursor stands, not counting the draft. None before the first seek or keep.
  const std::optional<Moment>& moment() const { return moment_; }

  /// Goes to any moment that exists, and drops the draft. It undoes and redoes the changes on the
  /// way there, or loads the world afresh where that is less work. Throws an Error of kind
  /// `damaged` if the world it arrives at does not have the recorded hash.
  void seek(const Moment& target);

  /// Goes back to before any root. A draft from here is a new root's set-up.
  void reset();

  /// The journal in which to go on from here. Inside a step, the cursor first moves back to the
  /// start of that step; inside the set-up, on to its end.
  Journal& draft();

  /// These two describe where the draft starts.
  bool is_at_tip() const;
  ForkPoint fork_point() const;

  /// The drafted turns' records, and how many moves of the first were there before the draft.
  std::span<const TurnRecord> drafted_turns() { return draft().turns(); }
  std::size_t known_moves() const { return kept_.moves; }
  bool has_drafted_moves() const;

  /// Appends the drafted moves to `branch`, whose tip must be where the draft starts, and stands
  /// at its new tip.
  void keep(BranchId branch);
  void discard();

private:
  /// A stretch of one turn to go through, forwards or backwards.
  struct Leg {
    BranchId branch;
    Turn turn;
    Tick from;
    Tick to;
  };

  std::optional<std::vector<Leg>> short_route(const Moment& from, const Moment& to) const;
  void walk(const Leg& leg);
  void load(const Moment& target);
  void check_hash(const Moment& moment) const;

  History* history_;
  World world_;
  std::optional<Moment> moment_;
  std::optional<Journal> journal_;
  Journal::Mark kept_;
  /// The turn last walked through, as stepping tick by tick needs it again and again.
  std::optional<std::pair<BranchId, TurnRecord>> last_walked_;
};

}  // namespace elsewhen
