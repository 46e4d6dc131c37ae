#include "map_problems.h"

#include <utility>

#include <fmt/core.h>

namespace elsewhen {

Error broken_map(const std::string& name, std::size_t line, std::string_view cause,
                 std::string advice) {
  return {ErrorKind::bad_input,
          cause,
          {line == 0 ? name : fmt::format("{}:{}", name, line), std::move(advice)}};
}

std::optional<std::string> WarningFilter::admit(const std::string& cause) {
  if (said_.size() > most_warnings || !said_.insert(cause).second) {
    return std::nullopt;
  }
  return said_.size() > most_warnings ? "more is amiss, and is not listed" : cause;
}

}  // namespace elsewhen
