#pragma once

#include <map>
#include <string>
#include <vector>

namespace elsewhen {

/// All that a match file keeps of a game, so that it replays where the game has never been.
struct RuleSource {
  std::string name;     ///< For people: the game's folder or file name. No part of the version.
  std::string entry{};  ///< The key in `files` of the script to run. Empty for a game in C++ alone.
  /// Contents by relative path, with `/` between folders.
  std::map<std::string, std::string> files{};
  /// The names of the parts written in C++, sorted. A program must bring these to play the match.
  std::vector<std::string> native_cards{};

  /// A hash of the content, in hexadecimal. The stat `world._rules` holds it.
  std::string version() const;

  friend bool operator==(const RuleSource&, const RuleSource&) = default;
};

}  // namespace elsewhen
