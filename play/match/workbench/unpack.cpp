#include "elsewhen/unpack.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <optional>
#include <ranges>
#include <vector>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/spelling.h"

namespace elsewhen {
namespace {

namespace fs = std::filesystem;

Error cannot_write(const fs::path& path, const std::error_code& problem) {
  return {ErrorKind::storage,
          fmt::format("cannot write '{}': {}", path.string(), problem.message())};
}

/// Hidden names go with `..`, as other programs take orders from files such as `.git/config`.
bool is_plain(const std::string& path) {
  const std::string between = "/" + path + "/";
  return between.find("//") == std::string::npos && between.find("/.") == std::string::npos &&
         std::ranges::none_of(path, [](unsigned char byte) { return byte < ' ' || byte == '\\'; });
}

/// What `require` calls a script at the top of a game's folder, if it can name it.
std::optional<std::string> module_name(const fs::path& script) {
  const std::string name = script.stem().string();
  const auto fits = [](char byte) { return is_word_character(byte) || byte == '-'; };
  return script == name + ".lua" && std::ranges::all_of(name, fits) ? std::optional(name)
                                                                    : std::nullopt;
}

/// Notes in `made` each file and folder that it brings into being.
void add_file(const fs::path& folder, const fs::path& path, const std::string& bytes,
              std::vector<fs::path>& made) {
  std::error_code problem;
  fs::path inner = folder;
  for (const fs::path& part : path.parent_path()) {
    inner /= part;
    if (fs::is_symlink(inner, problem)) {
      throw Error(ErrorKind::storage,
                  fmt::format("'{}' is a link, which may lead out of the game", inner.string()));
    }
    if (fs::create_directory(inner, problem)) {
      made.push_back(inner);
    } else if (problem) {
      throw cannot_write(inner, problem);
    }
  }
  const fs::path target = folder / path;
  std::FILE* file = std::fopen(target.c_str(), "wbx");  // Fails on all that exists, links too.
  if (file == nullptr) {
    throw cannot_write(target, {errno, std::generic_category()});
  }
  const bool whole = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  const bool closed = std::fclose(file) == 0;
  problem.assign(errno, std::generic_category());
  made.push_back(target);
  if (!whole || !closed) {
    throw cannot_write(target, problem);
  }
}

}  // namespace

void add_files(const std::map<std::string, std::string>& files, const fs::path& folder) {
  for (const auto& [path, bytes] : files) {
    if (!is_plain(path)) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("the game's file '{}' has no plain path inside its folder", path));
    }
  }
  std::error_code problem;
  fs::create_directories(folder, problem);
  if (problem) {
    throw cannot_write(folder, problem);
  }
  std::vector<fs::path> made;
  try {
    for (const auto& [path, bytes] : files) {
      add_file(folder, path, bytes, made);
    }
  } catch (const Error&) {
    for (const fs::path& path : std::views::reverse(made)) {
      fs::remove(path, problem);
    }
    throw;
  }
}

void unpack_game(const RuleSource& game, const fs::path& folder) {
  if (game.entry.empty()) {
    throw Error(ErrorKind::bad_request,
                fmt::format("'{}' is written in C++ alone, so it has no files", game.name));
  }
  std::error_code missing;
  if (fs::exists(folder, missing) &&
      !(fs::is_directory(folder, missing) && fs::is_empty(folder, missing))) {
    throw Error(ErrorKind::bad_request, fmt::format("'{}' is not an empty folder", folder.string()),
                {.advice = "Choose a new or empty one, so that nothing is overwritten."});
  }
  std::map<std::string, std::string> files = game.files;
  if (const std::optional<std::string> name = module_name(game.entry)) {
    files.try_emplace("game.lua", fmt::format("require \"{}\"\n", *name));
  }
  add_files(files, folder);
}

}  // namespace elsewhen
