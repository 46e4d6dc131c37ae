#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "elsewhen/history.h"

#include "branch_table.h"
#include "dictionary.h"
#include "sqlite/database.h"
#include "window_index.h"

namespace elsewhen::storage {

/// Reads stats at one moment through the indexes, which must be up to date. Throws BadRow.
///
/// A slot's value comes from the last branch on the way down that ever changes it: from its last
/// change that the moment sees, or else from the old value of its first. So what an ancestor did
/// after the fork is never walked through.
class StateReader {
public:
  using Series = std::vector<std::pair<Turn, Value>>;

  StateReader(Database& database, Dictionary& dictionary, BranchTable& branches,
              const BranchRow& branch, Time time);

  void read(const History::StatReader& read);
  std::optional<Time> last_change(SlotId slot);
  Series values(SlotId slot, Turn first);

private:
  class TurnCursor;

  /// A stat that may have a value, and where to look for it.
  struct Lead {
    SlotId slot;
    EntityId entity;
    Key key;
    BranchId branch{};  ///< 0 until one is found.
    Turn turn{};        ///< A turn of that branch, in which the slot may have changed.
    Turn latest{};      ///< The first turn of its latest window there.
  };

  Time limit(const Stretch& stretch, BranchId branch);
  std::vector<Lead> slots_of_the_living();
  void follow(std::vector<Lead>& leads, const Stretch& stretch);
  void aim(Lead& lead, const Stretch& stretch, BranchId branch, Window latest);
  void aim_by_earlier_windows(Lead& lead);
  std::vector<Lead> gather(std::vector<Lead> leads, const History::StatReader& read);
  void gather_turn(std::span<const Lead> leads, const History::StatReader& read,
                   std::vector<Lead>& unchanged);
  std::optional<Turn> last_turn(BranchId branch, SlotId slot, Window latest, Turn limit);
  std::optional<Time> last_change_on(BranchId branch, SlotId slot, Window latest, Time limit);
  void add_values(Series& series, BranchId branch, SlotId slot, Window latest, Time limit,
                  Turn first);
  std::optional<Value> take_value(const Lead& lead, Tick last_tick, TurnCursor& cursor);

  Database& database_;
  Dictionary& dictionary_;
  BranchTable& branches_;
  std::vector<Stretch> lineage_;
  std::map<BranchId, Time> limits_;  ///< How far the moment sees each branch that came up so far.
};

}  // namespace elsewhen::storage
