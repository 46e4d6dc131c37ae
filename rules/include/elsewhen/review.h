#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "elsewhen/records.h"
#include "elsewhen/world.h"

namespace elsewhen {

/// Puts the effects and the moves of a record into words, each by its number. See Look::narrator().
struct Narrator {
  using Words =
      std::function<std::string(const World& world, const TurnRecord& record, std::size_t number)>;

  Words effect{};
  Words decision{};
};

struct ReviewLine {
  std::size_t depth = 0;  ///< How many of the lines before it led to it, one through the other.
  std::string sentence;
};

/// The effects after number `after`, up to number `last`, each followed by those that it set off.
/// An effect that has no words is left out.
std::vector<ReviewLine> review_of(const World& world, const TurnRecord& record, std::size_t after,
                                  std::size_t last, const Narrator& narrator);

/// The same, but a decision that has words comes first, with its effects under it.
std::vector<ReviewLine> review_with_decisions(const World& world, const TurnRecord& record,
                                              std::size_t after, std::size_t last,
                                              const Narrator& narrator);

}  // namespace elsewhen
