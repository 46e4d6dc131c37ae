#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include <QString>

namespace elsewhen::ide {

using Files = std::map<std::string, std::string>;

/// The path under `art/` for a picture that would like to be called `name`: the one at which the
/// game has that very picture, or else a plain one that nothing in the game or its folder has.
std::string art_path(const QString& name, const std::string& picture, const Files& game,
                     const std::optional<std::filesystem::path>& folder);

}  // namespace elsewhen::ide
