#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/branch.h"
#include "elsewhen/note.h"
#include "elsewhen/records.h"
#include "elsewhen/rule_source.h"

namespace elsewhen {

/// Something wrong with stored history.
struct Flaw {
  std::string what;
  std::optional<Moment> moment{};  ///< The first moment that it touches, where that is known.
};

/// A summary of stored records, which adds up from parts in any order.
struct RecordTally {
  std::int64_t moves = 0;
  std::int64_t effects = 0;
  std::int64_t changes = 0;
  Hash facts = 0;  ///< Stands for all that the indexes must say about the records.

  RecordTally& operator+=(const RecordTally& other) {
    moves += other.moves;
    effects += other.effects;
    changes += other.changes;
    facts += other.facts;
    return *this;
  }

  friend bool operator==(const RecordTally&, const RecordTally&) = default;
};

/// Stored history: a tree of branches and their records, which only ever grow.
///
/// Writes are visible to this object's own reads at once, and to the rest of the world at
/// commit(), all together. What was not committed is lost when the object goes. If a write or a
/// commit throws, all since the last commit is dropped, and the object stays usable.
///
/// No call costs the length of the history, except audit() and expected_tally(). One thread at
/// a time may call.
class History {
public:
  using StatReader = std::function<void(const EntityId&, const Key&, Value)>;

  History() = default;
  History(const History&) = delete;
  History& operator=(const History&) = delete;
  virtual ~History() = default;

  /// In the order they were made.
  virtual std::vector<Branch> branches() const = 0;
  virtual Branch branch(BranchId id) const = 0;
  virtual std::optional<BranchId> find_branch(std::string_view name) const = 0;
  /// The children of `moment.branch` that fork at just that time, in the order they were made.
  virtual std::vector<BranchId> forks_at(const Moment& moment) const = 0;

  /// Without a fork point it is a root, whose set-up must be appended before the next commit.
  virtual BranchId add_branch(const BranchLabel& label, MadeBy made_by,
                              const std::optional<ForkPoint>& fork) = 0;
  virtual void relabel(BranchId id, const BranchLabel& label) = 0;

  /// A turn as the branch sees it, with what it inherits. Every turn from 0 to the branch's tip
  /// has at least one move.
  virtual TurnRecord turn(BranchId branch, Turn turn) const = 0;
  /// The moves of turn(), without the cost of reading effects and changes.
  virtual std::vector<Move> moves(BranchId branch, Turn turn) const = 0;

  /// Calls `read` once for every stat that is not nil at the moment, in no particular order. The
  /// cost follows the size of the world at that moment.
  virtual void read_state(const Moment& moment, const StatReader& read) const = 0;
  /// When the stat last changed, at or before the moment.
  virtual std::optional<Time> last_change(const Moment& moment, const EntityId& entity,
                                          const Key& key) const = 0;
  /// What the stat was left at by each turn that changed it, up to the moment, oldest first. It
  /// starts with the last such turn that is not after `first`. The cost follows their number.
  virtual std::vector<std::pair<Turn, Value>> values(const Moment& moment, const EntityId& entity,
                                                     const Key& key, Turn first) const = 0;

  /// Adds moves at the branch's tip. The branch already sees the first `known_moves` of the
  /// record: the rest are stored, with their effects and changes. With none known, it is the turn
  /// after the tip's. It may return before they are stored; a failure is then thrown by the next
  /// call.
  virtual void append(BranchId branch, const TurnRecord& record, std::size_t known_moves) = 0;

  /// Storing a version again does nothing.
  virtual void add_rules(const RuleSource& source) = 0;
  virtual std::optional<RuleSource> rules(std::string_view version) const = 0;

  /// The notes whose moments name this very branch, by time and then by id.
  virtual std::vector<Note> notes(BranchId branch) const = 0;
  /// Ignores `note.id`.
  virtual NoteId add_note(const Note& note) = 0;
  virtual void rewrite_note(NoteId id, std::string_view text) = 0;
  virtual void remove_note(NoteId id) = 0;

  /// Once this returns, the writes survive the death of the process.
  virtual void commit() = 0;
  /// Drops all that was written since the last commit.
  virtual void abandon() = 0;

  /// Checks what playing the match again cannot: the store's own structure, rows that belong to no
  /// move, and every index that read_state() and outside readers rely on.
  virtual std::vector<Flaw> audit() const = 0;

  /// The next two spare the audit to a caller who reads every turn anyway. If the turns of each
  /// branch, from that of its fork on, add up to the expected tally, audit() would find nothing.
  ///
  /// As turn(), and adds what the branch itself recorded of it to the tally.
  virtual TurnRecord tallied_turn(BranchId branch, Turn turn, RecordTally& tally) const = 0;
  /// None if it meets a flaw, or is told to stop.
  virtual std::optional<RecordTally> expected_tally(
      const std::function<bool()>& should_stop) const = 0;

  /// The same history, to be read on another thread. Null if this one holds what others cannot see.
  virtual std::unique_ptr<History> another_reader() const = 0;
};

}  // namespace elsewhen
