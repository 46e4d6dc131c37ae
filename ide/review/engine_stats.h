#pragma once

#include "elsewhen/stats.h"

namespace elsewhen::ide {

/// Whether only the engine may set the stat.
inline bool is_set_by_engine(const Key& key) {
  return is_engines_key(key) || key == keys::kind;
}

/// Whether it is one of the engine's stats that start with `_`, other than those of the result.
inline bool is_bookkeeping(const Key& key) {
  return is_engines_key(key) && key != keys::result && key != keys::rank && key != keys::score;
}

}  // namespace elsewhen::ide
