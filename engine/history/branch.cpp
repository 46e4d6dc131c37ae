#include "elsewhen/branch.h"

#include <array>

namespace elsewhen {

std::string_view made_by_name(MadeBy made_by) {
  constexpr std::array<std::string_view, 5> names{"play", "edit", "import", "replay", "review"};
  return names.at(static_cast<std::size_t>(made_by));
}

}  // namespace elsewhen
