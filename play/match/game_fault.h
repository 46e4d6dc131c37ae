#pragma once

#include "elsewhen/error.h"
#include "elsewhen/interruption.h"

namespace elsewhen {

/// Whether the error is the game's own, so that what only shows a match may do without the answer.
/// A stop, a failing disk and a damaged file must be passed on.
inline bool is_fault_of_game(const Error& error) {
  return !is_interruption(error) && error.kind() != ErrorKind::damaged;
}

}  // namespace elsewhen
