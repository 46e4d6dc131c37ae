#include "board_memory.h"

#include <algorithm>

namespace elsewhen::ide {

std::size_t BoardMemory::number_of(const Value& type) {
  constexpr std::size_t most = 64;
  const auto number = static_cast<std::size_t>(std::ranges::find(types, type) - types.begin());
  if (number == types.size() && number < most) {
    types.push_back(type);
  }
  return number;
}

}  // namespace elsewhen::ide
