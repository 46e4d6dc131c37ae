#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>

#include "elsewhen/error.h"

/// How the readers of maps refuse and warn.

namespace elsewhen {

inline constexpr std::size_t most_warnings = 50;

/// With line 0 it names only the file.
Error broken_map(const std::string& name, std::size_t line, std::string_view cause,
                 std::string advice = "");

/// Lets each cause of a warning through once, and no more than `most_warnings` of them.
class WarningFilter {
public:
  /// What to say, if anything. For the first cause too many, it is that there are more.
  std::optional<std::string> admit(const std::string& cause);

private:
  std::set<std::string> said_;
};

}  // namespace elsewhen
