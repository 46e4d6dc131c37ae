#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "elsewhen/records.h"
#include "elsewhen/world.h"

namespace elsewhen {

/// Writes to a world and keeps the record of it, so that any stretch can be stored or undone.
/// Whether the record ever reaches a file is up to the owner: a hypothetical is a mark, some play
/// and a rollback.
class Journal {
public:
  /// A place in the journal. It is valid until a rollback to before it, or forget_past().
  struct Mark {
    std::size_t turns = 0;
    std::size_t moves = 0;
    std::size_t effects = 0;
    std::size_t changes = 0;
    std::size_t bulk = 0;

    friend bool operator==(const Mark&, const Mark&) = default;
  };

  /// `world` must stand at the end of `present`, and outlive the journal.
  explicit Journal(World& world, TurnRecord present = {});
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  Journal(Journal&&) noexcept = default;
  Journal& operator=(Journal&&) noexcept = default;
  ~Journal() = default;

  const World& world() const { return *world_; }
  /// Oldest first, and never empty. References into it are valid until the next write of any kind.
  std::span<const TurnRecord> turns() const { return {turns_.data(), turn_count_}; }
  const TurnRecord& present() const { return *present_; }
  /// The sum of bulk_of() over the values that the present turn has written.
  std::size_t bulk() const { return bulk_; }

  void begin_turn();

  /// Returns the effect's number. It owns the writes from here to the next effect.
  std::size_t begin_effect(Effect&& effect) {
    std::vector<Effect>& effects = present_->effects;
    effects.push_back(std::move(effect));
    return effects.size();
  }

  /// Returns whether the value differed. If not, nothing is recorded.
  bool write(const EntityId& entity, const Key& key, const Value& value);

  /// Drops the effects since `start`, a mark in this turn, that neither changed anything nor set
  /// off an effect that did, and numbers the rest anew.
  void prune(const Mark& start);

  /// Whether there are effects that no move holds yet.
  bool has_loose_effects() const;
  /// Fills in the move's last effect, last tick and hash, to end it just here.
  void end_here(Move& move) const;
  void add_move(Move&& move) { present_->moves.push_back(std::move(move)); }

  Mark mark() const {
    const TurnRecord& record = present();
    return {turn_count_, record.moves.size(), record.effects.size(), record.changes.size(), bulk_};
  }
  /// Puts the world and the record back as they were at the mark.
  void rollback(const Mark& mark);

  /// Shows `look` the world as it was after an earlier tick of this turn.
  void look_back(Tick tick, const std::function<void(const World&)>& look);

  /// Drops the record of the turns before the last move's, and returns the mark of that move's end.
  Mark forget_past();

private:
  friend class Sketch;

  World* world_;
  /// After the turns come emptied records, whose room the next turns use again.
  std::vector<TurnRecord> turns_;
  std::size_t turn_count_ = 1;
  TurnRecord* present_;
  std::size_t bulk_;
};

/// Rolls a journal back when it goes out of scope, unless it was told to keep what happened.
class Undo {
public:
  explicit Undo(Journal& journal) : journal_(&journal), mark_(journal.mark()) {}
  Undo(const Undo&) = delete;
  Undo& operator=(const Undo&) = delete;
  ~Undo() {
    if (journal_ != nullptr) {
      journal_->rollback(mark_);
    }
  }

  void keep() { journal_ = nullptr; }

private:
  Journal* journal_;
  Journal::Mark mark_;
};

/// As Undo, for play that is never kept. It saves the work of hashing, and moves get the hash 0.
/// The journal must not be rolled back to before it.
class Sketch {
public:
  explicit Sketch(Journal& journal);
  Sketch(const Sketch&) = delete;
  Sketch& operator=(const Sketch&) = delete;
  ~Sketch();

private:
  Journal* journal_;
  Journal::Mark mark_;
  bool is_outermost_;
};

}  // namespace elsewhen
