#pragma once

#include <functional>
#include <optional>
#include <string>

#include "elsewhen/game.h"

namespace elsewhen {

/// The text of one of a game's files, by its relative path. None if there is no such file.
using FileReader = std::function<std::optional<std::string>(const std::string& path)>;

struct Script;

/// The file for `require "a.b"`, if there is one.
std::optional<Script> find_module(const FileReader& read, std::string module);

/// Runs a game's script in a sandbox of its own, and adds what it declares to the rulebook. `read`
/// is asked for the entry and for each module that is required, and is not kept.
void load_script(Rulebook& rulebook, const std::string& entry, const FileReader& read,
                 const GameHost& host);

}  // namespace elsewhen
