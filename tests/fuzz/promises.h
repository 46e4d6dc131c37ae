#pragma once

#include <span>
#include <string_view>

namespace elsewhen::fuzz {

/// A parser, and what it promises for any input.
struct Parser {
  std::string_view name;  ///< Also that of its folder of seeds.
  /// Returns whether the input was accepted. Throws if a promise is broken, and that includes
  /// any exception of the parser's that is no Error.
  bool (*check)(std::string_view input);
};

std::span<const Parser> parsers();

}  // namespace elsewhen::fuzz
