#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/rulebook.h"

/// Loading a game into a Rulebook. A game that cannot be loaded throws an Error that names the
/// file and line.

namespace elsewhen {

class Debugger;

/// What the program that loads a game brings to it.
struct GameHost {
  Budgets budgets{};
  /// Takes each line that a script prints.
  std::function<void(std::string_view line)> print{};
  /// Declares cards, rules or a whole game in C++, before any script runs. A match file stores
  /// their names, and can only be played by a program that brings them again.
  std::function<void(Rulebook&)> native{};
  /// Asked every few hundred instructions by the thread that runs a script, so it must be quick.
  /// Once it says yes, the script fails with ErrorKind::stopped, which `pcall` cannot catch.
  std::function<bool()> should_stop{};
  /// Can pause the scripts that are loaded with it.
  std::shared_ptr<Debugger> debugger{};
};

/// `game` is a `.lua` file, a folder with `game.lua`, or the name of a bundled example. Beside a
/// `game.lua` it also takes `decks.json`, `board.json` and the pictures in `art/`.
std::shared_ptr<const Rulebook> load_game(const std::filesystem::path& game,
                                          const GameHost& host = {});

/// As load_game(), but from the code alone.
std::shared_ptr<const Rulebook> load_code(const std::filesystem::path& game,
                                          const GameHost& host = {});

/// From what a match file keeps. It reads no other file.
std::shared_ptr<const Rulebook> load_stored_game(const RuleSource& source,
                                                 const GameHost& host = {});

/// As load_stored_game(), with some files added or replaced. It may require more of the shared
/// library.
std::shared_ptr<const Rulebook> load_revised_game(RuleSource source,
                                                  const std::map<std::string, std::string>& files,
                                                  const GameHost& host = {});

/// A game that is written in `host.native` alone.
std::shared_ptr<const Rulebook> load_native_game(const std::string& name, const GameHost& host);

/// The script that load_game() would run. Throws an Error that lists the examples if there is none.
std::filesystem::path find_game(const std::filesystem::path& game);

}  // namespace elsewhen
