#include "map_dialog.h"

#include <algorithm>

#include <QComboBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

#include "elsewhen/bundle.h"

#include "ide/controls.h"
#include "ide/path_dialog.h"
#include "ide/text.h"

#include "forms/form.h"

namespace elsewhen::ide {
namespace {

QString contents_of(const MapFile& map) {
  const auto both_ways = std::ranges::count(map.edges, false, &MapFile::Edge::directed);
  QStringList parts{
      counted(std::ssize(map.nodes), QObject::tr("place"), QObject::tr("places")),
      counted(std::ssize(map.edges) + both_ways, QObject::tr("portal"), QObject::tr("portals"))};
  if (!map.art.empty()) {
    parts << counted(std::ssize(map.art), QObject::tr("image"), QObject::tr("images"));
  }
  return parts.join(", ");
}

/// All of them are listed among the problems afterwards.
QLabel* first_warnings_of(const MapFile& map) {
  constexpr std::size_t most = 3;
  const QString folder = to_qt(std::filesystem::path(map.name).parent_path() / "");
  QStringList lines;
  for (std::size_t i = 0; i < std::min(most, map.warnings.size()); ++i) {
    const QString line = to_qt(map.warnings[i]);
    lines << (line.startsWith(folder) ? line.mid(folder.size()) : line);
  }
  if (map.warnings.size() > most) {
    lines << QObject::tr("and %1 more").arg(map.warnings.size() - most);
  }
  QLabel* label = plain_label(lines.join('\n'), "muted");
  label->setObjectName("warnings");
  label->setWordWrap(true);
  return label;
}

QWidget* game_chooser(QComboBox* games, const GameChoice& open_game) {
  games->setObjectName("game");
  games->setAccessibleName(QObject::tr("Game"));
  games->addItem(QObject::tr("None: only the map"));
  if (open_game) {
    games->addItem(QObject::tr("%1, which is open").arg(to_qt(open_game->filename())),
                   to_qt(*open_game));
  }
  games->insertSeparator(games->count());
  for (const std::string& name : example_names()) {
    games->addItem(to_qt(name), to_qt(bundle_folder() / "examples" / name));
  }
  auto* other = new QPushButton(QObject::tr("Another…"));
  other->setObjectName("other_game");
  other->setAutoDefault(false);
  const auto offer = [games](const QString& folder) {
    games->insertItem(1, QDir(folder).dirName(), folder);
    games->setCurrentIndex(1);
  };
  QObject::connect(other, &QPushButton::clicked, games, [games, offer] {
    ask_for_folder(games->window(), QObject::tr("Choose a game's folder"), offer);
  });
  auto* chooser = new QWidget;
  auto* row = new QHBoxLayout(chooser);
  row->setContentsMargins({});
  row->addWidget(games, 1);
  row->addWidget(other);
  return chooser;
}

}  // namespace

void ask_game_for_map(const MapFile& map, const GameChoice& open_game, QWidget* parent,
                      const std::function<void(const GameChoice&)>& then) {
  const Form form("import_map", QObject::tr("Import a map"), QObject::tr("Import"), parent);
  form.rows()->addRow(plain_label(QObject::tr("Map")),
                      plain_label(to_qt(std::filesystem::path(map.name).filename())));
  QLabel* contents = plain_label(contents_of(map), "muted");
  contents->setObjectName("contents");
  form.rows()->addRow(QString(), contents);
  if (!map.warnings.empty()) {
    form.rows()->addRow(plain_label(QObject::tr("Warnings")), first_warnings_of(map));
  }
  auto* games = new QComboBox;
  form.rows()->addRow(plain_label(QObject::tr("Game")), game_chooser(games, open_game));
  form.rows()->addRow(
      QString(),
      plain_label(QObject::tr("Of the examples, walkers and sickle run on any map."), "muted"));
  form.ask([games, then] {
    const QString folder = games->currentData().toString();
    then(folder.isEmpty() ? std::nullopt : GameChoice(to_path(folder)));
  });
  games->setFocus();
}

}  // namespace elsewhen::ide
