#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/error.h"

namespace elsewhen::cli {

/// What a command was given, by the names in its help: `FILE`, `--at`.
class Arguments {
public:
  static constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min();
  static constexpr std::int64_t highest = std::numeric_limits<std::int64_t>::max();

  void add(std::string_view name, std::string value);

  bool has(std::string_view name) const { return given_.contains(name); }
  /// In the order they were given.
  std::vector<std::string> all(std::string_view name) const;
  /// The first, if it was given several times.
  std::string text(std::string_view name, std::string_view otherwise = "") const;
  /// Throws an Error unless it is a whole number within the bounds.
  std::optional<std::int64_t> number(std::string_view name, std::int64_t least = lowest,
                                     std::int64_t most = highest) const;
  /// A number of seconds from `least` to a year. Throws as number() does.
  std::optional<std::int64_t> seconds(std::string_view name, std::int64_t least) const;

  /// Throws an Error if any of these was given: "--seed does not apply `circumstance`".
  void refuse(std::initializer_list<std::string_view> names, std::string_view circumstance) const;

private:
  std::map<std::string, std::vector<std::string>, std::less<>> given_;
};

/// The error for a command line that makes no sense.
Error usage_error(std::string_view cause, std::string advice = "");

}  // namespace elsewhen::cli
