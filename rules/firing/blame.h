#pragma once

#include <exception>
#include <string_view>

#include "elsewhen/moment.h"
#include "elsewhen/text.h"

namespace elsewhen {

/// The part of a game that is about to be called.
struct Suspect {
  std::string_view role;  ///< "action", "prereq", "choices of the move" …
  const Text& name;
  const Text& source;
  const EntityId& subject;
  Turn turn;
};

/// Throws an Error that names the failure's place, the card, its subject and the turn.
[[noreturn]] void blame(const Suspect& suspect, const std::exception& failure);

/// Every call into a game goes through here.
template <typename Call>
auto blaming(const Suspect& suspect, const Call& call) {
  try {
    return call();
  } catch (const std::exception& failure) {
    blame(suspect, failure);
  }
}

}  // namespace elsewhen
