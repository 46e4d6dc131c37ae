#pragma once

#include "elsewhen/error.h"

namespace elsewhen {

/// Whether the error comes from outside the game: the program said stop, or the disk failed. It
/// says nothing about a card or a move, so whoever lets those fail must pass it on.
inline bool is_interruption(const Error& error) {
  return error.kind() == ErrorKind::stopped || error.kind() == ErrorKind::storage;
}

}  // namespace elsewhen
