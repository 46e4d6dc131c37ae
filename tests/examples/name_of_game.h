#pragma once

#include <algorithm>
#include <functional>
#include <string>

#include <gtest/gtest.h>

#include "elsewhen/spelling.h"

namespace elsewhen::test {

/// A game's name or path, in the characters that the name of a test may have.
inline std::string name_of_game(const testing::TestParamInfo<std::string>& game) {
  std::string name = game.param;
  std::ranges::replace_if(name, std::not_fn(is_word_character), '_');
  return name;
}

}  // namespace elsewhen::test
