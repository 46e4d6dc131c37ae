#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "elsewhen/records.h"
#include "elsewhen/world.h"

namespace elsewhen {

/// Puts an effect into words, as Look::sentence() does.
using Narrator =
    std::function<std::string(const World& world, const TurnRecord& record, std::size_t effect)>;

struct ReviewLine {
  std::size_t depth = 0;
  std::string sentence;
};

/// The effects after number `after`, up to number `last`, each followed by those that it set off.
/// The handing over of the turn is left out, and so is an effect that has no words.
std::vector<ReviewLine> review_of(const World& world, const TurnRecord& record, std::size_t after,
                                  std::size_t last, const Narrator& narrator);

}  // namespace elsewhen
