#include "art_names.h"

#include <algorithm>

#include <QFileInfo>
#include <QRegularExpression>

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

std::string plain_stem(const QString& name) {
  constexpr qsizetype longest = 40;
  QString stem = QFileInfo(name).completeBaseName().normalized(QString::NormalizationForm_KD);
  stem = stem.toLower().remove(QRegularExpression(R"(\p{M})"));
  stem = stem.replace(QRegularExpression("[^a-z0-9_]+"), " ").left(longest).trimmed();
  return stem.isEmpty() ? "image" : stem.replace(' ', '-').toStdString();
}

}  // namespace

std::string extension_for(const std::string& picture) {
  if (picture.starts_with("\x89PNG")) {
    return ".png";
  }
  if (picture.starts_with("\xFF\xD8")) {
    return ".jpg";
  }
  return picture.starts_with("GIF8") || picture.starts_with("BM") ? "" : ".svg";
}

std::string art_path(const QString& name, const std::string& picture, const Files& game,
                     const std::optional<std::filesystem::path>& folder) {
  if (const auto same = game.find(name.toStdString());
      same != game.end() && same->second == picture) {
    return same->first;
  }
  for (const auto& [path, bytes] : game) {
    if (path.starts_with("art/") && bytes == picture) {
      return path;
    }
  }
  const auto is_taken = [&](const std::string& path) {
    // Some file systems do not tell capitals apart.
    const auto clashes = [wanted = to_qt(path)](const auto& file) {
      return to_qt(file.first).compare(wanted, Qt::CaseInsensitive) == 0;
    };
    std::error_code missing;
    return std::ranges::any_of(game, clashes) ||
           (folder && exists(std::filesystem::symlink_status(*folder / path, missing)));
  };
  const std::string stem = "art/" + plain_stem(name);
  std::string path = stem + extension_for(picture);
  for (int number = 2; is_taken(path); ++number) {
    path = stem + "-" + std::to_string(number) + extension_for(picture);
  }
  return path;
}

}  // namespace elsewhen::ide
