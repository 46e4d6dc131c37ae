#include "own_folder.h"

#include <QRegularExpression>
#include <QStandardPaths>

#include "elsewhen/bundle.h"
#include "elsewhen/error.h"
#include "elsewhen/game.h"

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

namespace fs = std::filesystem;

/// A name from a file or a person as one harmless part of a path.
std::string as_file_name(const QString& name) {
  QString safe = name.trimmed().left(80);
  safe.replace(QRegularExpression(R"([/\\:\x00-\x1f]|^\.)"), "-");
  return safe.isEmpty() ? "game" : safe.toStdString();
}

/// The bundle may be installed read-only, and its copy must not be.
void copy_game(const fs::path& from, const fs::path& to) {
  fs::create_directories(to);
  for (const auto& entry : fs::recursive_directory_iterator(from)) {
    const fs::path copy = to / entry.path().lexically_relative(from);
    if (entry.is_directory()) {
      fs::create_directories(copy);
    } else {
      fs::copy_file(entry.path(), copy);
      fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
    }
  }
}

}  // namespace

fs::path own_folder() {
  return to_path(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)) / "Elsewhen";
}

fs::path new_match_path(const std::string& name) {
  const fs::path folder = own_folder() / "matches";
  fs::create_directories(folder);
  const std::string stem = as_file_name(to_qt(name));
  fs::path file = folder / (stem + ".db");
  for (int number = 2; fs::exists(file); ++number) {
    file = folder / (stem + "-" + std::to_string(number) + ".db");
  }
  return file;
}

fs::path own_script(const fs::path& game) {
  fs::path script = fs::canonical(find_game(game));
  std::error_code missing;
  if (!fs::equivalent(script.parent_path().parent_path(), bundle_folder() / "examples", missing)) {
    return script;
  }
  const fs::path copy = own_folder() / script.parent_path().filename();
  if (!fs::exists(copy)) {
    copy_game(script.parent_path(), copy);
  }
  return copy / "game.lua";
}

fs::path make_empty_game(const QString& name) {
  fs::path folder = own_folder() / as_file_name(name);
  if (fs::exists(folder)) {
    throw Error(ErrorKind::bad_request, "there is something of that name already",
                {folder.string(), "Choose another name, or open that game."});
  }
  copy_game(bundle_folder() / "templates" / "empty", folder);
  return folder;
}

}  // namespace elsewhen::ide
