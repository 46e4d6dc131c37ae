#pragma once

#include <string_view>

#include "elsewhen/hash.h"
#include "elsewhen/moment.h"

#include "dictionary.h"

/// The records and an index must state the same facts, but in different orders. So each side's
/// facts are hashed and summed, which takes neither a sort nor a probe for each.

namespace elsewhen::storage {

inline Hash stirred(Hash hash, std::int64_t number) {
  return hash_number(static_cast<std::uint64_t>(number), hash);
}

/// That a branch changed a slot in a turn.
inline Hash window_fact(BranchId branch, SlotId slot, Turn turn) {
  return stirred(stirred(stirred(0, branch.number), slot.number), turn.number);
}

/// That an entity was born, or died, at a tick.
inline Hash life_fact(BranchId branch, std::string_view entity, bool is_birth, Time time) {
  const Hash on_branch = stirred(hash_text(entity, is_birth ? 1 : 0), branch.number);
  return stirred(stirred(on_branch, time.turn.number), time.tick.number);
}

}  // namespace elsewhen::storage
