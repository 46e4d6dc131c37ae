#include "known_matches.h"

#include <algorithm>

#include <QFileInfo>
#include <QSettings>

#include "ide/text.h"

namespace elsewhen::ide {

std::vector<KnownMatch> known_matches() {
  std::vector<KnownMatch> known;
  for (const QVariant& entry : QSettings().value("matches").toList()) {
    const QVariantMap fields = entry.toMap();
    if (!QFileInfo(fields["file"].toString()).isFile()) {
      continue;
    }
    KnownMatch match{.file = to_path(fields["file"].toString()),
                     .moment = fields["moment"].toString(),
                     .record = fields["record"].toString()};
    if (const QString folder = fields["game"].toString(); QFileInfo(folder).isDir()) {
      match.game_folder = to_path(folder);
    }
    known.push_back(std::move(match));
  }
  return known;
}

KnownMatch recall_match(const std::filesystem::path& file) {
  const std::filesystem::path whole = to_path(QFileInfo(to_qt(file)).absoluteFilePath());
  const std::vector<KnownMatch> known = known_matches();
  const auto found = std::ranges::find(known, whole, &KnownMatch::file);
  return found != known.end() ? *found : KnownMatch{whole};
}

void remember_match(const KnownMatch& match) {
  constexpr std::size_t most = 500;
  std::vector<KnownMatch> known = known_matches();
  std::erase_if(known, [&match](const KnownMatch& other) { return other.file == match.file; });
  known.insert(known.begin(), match);
  known.resize(std::min(known.size(), most));

  QVariantList entries;
  for (const KnownMatch& each : known) {
    entries.append(QVariantMap{{"file", to_qt(each.file)},
                               {"game", to_qt(each.game_folder.value_or(""))},
                               {"moment", each.moment},
                               {"record", each.record}});
  }
  QSettings().setValue("matches", entries);
}

}  // namespace elsewhen::ide
