#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/bot_script.h"
#include "elsewhen/error.h"
#include "elsewhen/text_file.h"

#include "game_folder.h"

namespace elsewhen {
namespace {

namespace fs = std::filesystem;

std::string name_of(const fs::path& path) {
  return as_utf8(path.lexically_normal().generic_string());
}

/// `searched` says where it has been looked for.
BotCode stored_bot(const std::string& name, const RuleSource& game, std::string_view searched) {
  const std::string folder = name.substr(0, name.rfind('/') + 1);
  GameFiles beside;
  std::vector<std::string> bots;
  for (const auto& [file, text] : game.files) {
    if (file.starts_with(folder) && file.ends_with(".lua")) {
      beside.emplace(file.substr(folder.size()), text);
    }
    if (file.starts_with("bots/") && std::ranges::count(file, '/') == 1) {
      bots.push_back(file);
    }
  }
  if (!game.files.contains(name)) {
    throw Error(ErrorKind::bad_input, fmt::format("there is no bot '{}'{}", name, searched),
                {.advice = bots.empty() ? "" : fmt::format("The game has {}.", listing(bots))});
  }
  return {name, game.files.at(name), [beside = std::move(beside)](const std::string& file) {
            return beside.contains(file) ? std::optional(beside.at(file)) : std::nullopt;
          }};
}

}  // namespace

BotCode find_bot(const fs::path& path, const RuleSource& game) {
  if (std::error_code missing; !fs::exists(path, missing)) {
    return stored_bot(name_of(path), game, ", either here or among the game's files");
  }
  return {name_of(path), read_text(path),
          [folder = fs::absolute(path).parent_path()](const std::string& file) {
            return read_inside(folder, file);
          }};
}

BotCode find_stored_bot(const fs::path& path, const RuleSource& game) {
  return stored_bot(name_of(path), game, " among the game's files, and a game may name no other");
}

}  // namespace elsewhen
