#pragma once

#include <string>

#include "support/errors.h"
#include "support/games.h"

namespace elsewhen::test {

/// What a piece of Lua returns when it runs as a set-up.
inline std::string answer(const std::string& body) {
  const Table table(
      "game.setup(function(world) local g = world.globals; g.answer = { (function() " + body +
      " end)() } end)");
  const std::string list = to_string(table.global("answer"));
  return list.substr(1, list.size() - 2);
}

/// The text of the Error that it fails with there.
inline std::string failure(const std::string& body) {
  return message_from([&] { answer(body); });
}

}  // namespace elsewhen::test
