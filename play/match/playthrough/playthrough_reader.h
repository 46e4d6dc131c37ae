#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/assignment.h"
#include "elsewhen/moment.h"

namespace elsewhen {

/// A line of a playthrough that makes something happen.
struct Cue {
  enum class Kind : std::uint8_t { decision, edit, end };

  Kind kind = Kind::end;
  std::size_t line = 0;
  Turn turn{};
  /// For an edit or the end: how far the world has got. None if the turn is over.
  std::optional<std::size_t> steps{};
  std::string notation{};
  std::vector<Assignment> edit{};
};

/// All that decides how a playthrough goes. The last cue is always its end.
struct PlaythroughInputs {
  std::int64_t seed = 1;
  Settings settings{};
  std::vector<Cue> cues{};
};

/// Throws an Error at `name:LINE` if the text is no playthrough.
PlaythroughInputs read_playthrough(const std::string& name, std::string_view text);

}  // namespace elsewhen
