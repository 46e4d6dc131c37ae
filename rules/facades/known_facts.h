#pragma once

#include <compare>
#include <memory>
#include <vector>

#include "elsewhen/archive.h"
#include "elsewhen/knowledge.h"

namespace elsewhen {

/// An unseen card, or a stand-in in a pile, with the stats that do not say where it lies.
struct UnseenCard {
  Value pack;
  Value stats;
  EntityId name;

  friend std::strong_ordering operator<=>(const UnseenCard&, const UnseenCard&) = default;
};

/// What a Knowledge gathers, and each Guess is dealt from.
struct Knowledge::Facts {
  EntityId viewer;
  World seen{};
  World start{};  ///< What every guess starts from.
  TurnRecord present{};
  Referee::Progress progress{};
  bool is_partial = false;
  std::vector<UnseenCard> unseen{};
  std::vector<UnseenCard> stand_ins{};  ///< Those that show the most come first.
  std::unique_ptr<const Archive> past{};
};

}  // namespace elsewhen
