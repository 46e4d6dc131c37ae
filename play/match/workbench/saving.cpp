#include <cerrno>
#include <fstream>

#include "elsewhen/error.h"
#include "elsewhen/saved_board.h"
#include "elsewhen/saved_decks.h"
#include "elsewhen/spelling.h"
#include "elsewhen/workbench.h"

/// Writing decks and a board into a game's folder.

namespace elsewhen {
namespace {

namespace fs = std::filesystem;

void require_game(const fs::path& folder) {
  if (!as_spelt_on_disk(folder, "game.lua")) {
    throw Error(ErrorKind::bad_request, "there is no game.lua to save beside",
                {folder.string(), "Give the game a folder of its own, with its code in game.lua."});
  }
}

/// The old file stays whole until the new one is.
void replace_file(const fs::path& path, const std::string& text) {
  const fs::path draft = path.parent_path() / ("." + path.filename().string() + ".new");
  std::error_code failure;
  fs::remove(draft, failure);
  std::ofstream out(draft, std::ios::binary);
  out << text;
  out.close();
  if (out) {
    fs::rename(draft, path, failure);
  } else {
    failure.assign(errno != 0 ? errno : EIO, std::generic_category());
  }
  if (failure) {
    const std::string cause = "the file cannot be written: " + failure.message();
    fs::remove(draft, failure);
    throw Error(ErrorKind::storage, cause, {.where = path.string()});
  }
}

}  // namespace

void save_decks(const World& world, const fs::path& folder) {
  require_game(folder);
  save_decks(world, *load_code(folder), folder);
}

void save_decks(const World& world, const Rulebook& rules, const fs::path& folder) {
  require_game(folder);
  const std::string text = write_decks(world, rules.rules_in_code());
  read_decks(text, rules);  // A file that does not load would shut the game.
  replace_file(folder / decks_file, text);
}

void save_board(const World& world, const fs::path& folder) {
  require_game(folder);
  const std::string text = write_board(world);
  read_board(text);
  replace_file(folder / board_file, text);
}

}  // namespace elsewhen
