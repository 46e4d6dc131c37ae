#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include <QString>

/// What the IDE remembers between runs, in the user's settings. None of it is in a match file,
/// which may come from anybody and must not point at this machine's folders.

namespace elsewhen::ide {

struct KnownMatch {
  std::filesystem::path file;
  std::optional<std::filesystem::path> game_folder{};
  QString moment{};  ///< Where the cursor last stood.
  QString record{};  ///< A hash of the record that it was imported from.
};

/// Those that still exist, the latest first.
std::vector<KnownMatch> known_matches();
/// What is known of the file, which may be nothing but its path.
KnownMatch recall_match(const std::filesystem::path& file);
/// It becomes the latest.
void remember_match(const KnownMatch& match);

}  // namespace elsewhen::ide
