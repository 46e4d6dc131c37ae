#include "dialogs.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QRegularExpressionValidator>

#include "elsewhen/bundle.h"
#include "elsewhen/value_json.h"

#include "ide/controls.h"
#include "ide/text.h"

#include "form.h"
#include "opening.h"

namespace elsewhen::ide {
namespace {

/// The keys that work while a panel has the focus. A line without a key is a heading.
void add_panel_keys(QFormLayout& column) {
  for (const auto& [what, key] : std::initializer_list<std::pair<QString, QString>>{
           {QObject::tr("On the board"), {}},
           {QObject::tr("Take the arrows; pick, put down"), "Enter"},
           {QObject::tr("Give the arrows back"), "Esc"},
           {QObject::tr("Zoom, fit, flip"), "+  -  0  F"},
           {QObject::tr("In the timeline"), {}},
           {QObject::tr("Fold the branch, the quiet turns"), "F  T"},
           {QObject::tr("Bookmark, comment"), "K  C"},
           {QObject::tr("Rename, hide, compare"), "F2  H  D"},
           {QObject::tr("In the rules"), {}},
           {QObject::tr("Add, remove, flip a card"), "A  Del  Enter"},
           {QObject::tr("Reorder"), "Shift+Left  Shift+Right"},
           {QObject::tr("In the code and in SQL"), {}},
           {QObject::tr("Apply, or run the query"), "Ctrl+Enter"}}) {
    if (key.isEmpty()) {
      column.addRow(plain_label(what, "heading"));
    } else {
      column.addRow(plain_label(what), plain_label(key, "muted"));
    }
  }
}

QString contents_of(const MapFile& map) {
  const auto both_ways = std::ranges::count(map.edges, false, &MapFile::Edge::directed);
  const auto counted = [](qlonglong count, const QString& one, const QString& many) {
    return QLocale(QLocale::English).toString(count) + ' ' + (count == 1 ? one : many);
  };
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
  QObject::connect(other, &QPushButton::clicked, games, [games] {
    auto* dialog = new QFileDialog(games->window(), QObject::tr("Choose a game's folder"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    QObject::connect(dialog, &QFileDialog::fileSelected, games, [games](const QString& folder) {
      games->insertItem(1, QDir(folder).dirName(), folder);
      games->setCurrentIndex(1);
    });
    dialog->open();
  });
  auto* chooser = new QWidget;
  auto* row = new QHBoxLayout(chooser);
  row->setContentsMargins({});
  row->addWidget(games, 1);
  row->addWidget(other);
  return chooser;
}

}  // namespace

void show_keys(const QList<QMenu*>& menus, QWidget* parent) {
  auto* dialog = new QDialog(parent);
  dialog->setObjectName("keys");
  dialog->setWindowTitle(QObject::tr("Keys"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  auto* columns = new QHBoxLayout(dialog);
  columns->setContentsMargins(20, 16, 20, 20);
  columns->setSpacing(32);
  const auto add_column = [columns] {
    auto* added = new QFormLayout;
    added->setHorizontalSpacing(16);
    added->setVerticalSpacing(6);
    columns->addLayout(added);
    return added;
  };
  constexpr int most_rows = 24;
  QFormLayout* column = nullptr;
  for (const QMenu* menu : menus) {
    QList<QAction*> keyed = menu->actions();
    keyed.removeIf([](const QAction* action) { return action->shortcut().isEmpty(); });
    if (keyed.isEmpty()) {
      continue;
    }
    if (column == nullptr || column->rowCount() + keyed.size() > most_rows) {
      column = add_column();
    }
    column->addRow(plain_label(menu->title().remove('&'), "heading"));
    for (const QAction* action : keyed) {
      column->addRow(
          plain_label(action->text().remove('&').remove(u'…')),
          plain_label(QKeySequence::listToString(action->shortcuts(), QKeySequence::NativeText)
                          .replace("; ", QObject::tr(" or ")),
                      "muted"));
    }
  }
  add_panel_keys(*add_column());
  dialog->show();
}

void ask_game_name(QWidget* parent, const std::function<void(const QString&)>& then) {
  const Form form("game_name", QObject::tr("A new game"), QObject::tr("Make it"), parent);
  QLineEdit* name = form.add_field(QObject::tr("Name"), QObject::tr("my game"),
                                   QObject::tr("It gets a folder in %1.").arg(to_qt(own_folder())));
  name->selectAll();
  QObject::connect(form.dialog, &QDialog::accepted, parent, [name, then] { then(name->text()); });
  form.dialog->open();
  name->setFocus();
}

void ask_match_settings(const Frame& frame, QWidget* parent,
                        const std::function<void(const Match::Start&)>& then) {
  const Form form("match_settings", QObject::tr("A new match"), QObject::tr("Start"), parent);
  const Value& known = frame.world->get(world_entity, keys::seed);  // A viewer never knows it.
  QLineEdit* seed =
      form.add_field(QObject::tr("seed"), known.is_nil() ? "1" : to_qt(to_string(known)),
                     QObject::tr("The same seed gives the same dice."));
  seed->setValidator(new QRegularExpressionValidator(QRegularExpression(R"(-?\d{0,18})"), seed));
  std::vector<std::pair<std::string, const QLineEdit*>> fields;
  for (const Option& option : frame.game->options) {
    const Value& value = frame.world->get(world_entity, keys::options).at(option.name);
    const std::string text = value.is(ValueType::text) ? to_label(value) : to_json(value);
    fields.emplace_back(option.name.str(),
                        form.add_field(to_qt(option.name), to_qt(text), to_qt(option.description)));
  }
  constexpr std::size_t most_without_scrolling = 6;
  if (fields.size() > most_without_scrolling) {
    form.limit_height(560);
  }
  QObject::connect(form.dialog, &QDialog::accepted, parent, [seed, fields, then] {
    Match::Start start{.seed = seed->text().toLongLong()};
    for (const auto& [name, field] : fields) {
      start.settings[name] = field->text().toStdString();
    }
    then(start);
  });
  form.dialog->open();
}

void ask_game_for_map(const MapFile& map, const GameChoice& open_game, QWidget* parent,
                      const std::function<void(const GameChoice&)>& then) {
  const Form form("import_map", QObject::tr("Import a map"), QObject::tr("Import"), parent);
  form.rows->addRow(plain_label(QObject::tr("Map")),
                    plain_label(to_qt(std::filesystem::path(map.name).filename())));
  QLabel* contents = plain_label(contents_of(map), "muted");
  contents->setObjectName("contents");
  form.rows->addRow(QString(), contents);
  if (!map.warnings.empty()) {
    form.rows->addRow(plain_label(QObject::tr("Warnings")), first_warnings_of(map));
  }
  auto* games = new QComboBox;
  form.rows->addRow(plain_label(QObject::tr("Game")), game_chooser(games, open_game));
  form.rows->addRow(
      QString(),
      plain_label(QObject::tr("Of the examples, walkers and sickle run on any map."), "muted"));
  QObject::connect(form.dialog, &QDialog::accepted, parent, [games, then] {
    const QString folder = games->currentData().toString();
    then(folder.isEmpty() ? std::nullopt : GameChoice(to_path(folder)));
  });
  form.dialog->open();
  games->setFocus();
}

void ask_to_discard_code(QWidget* parent, const std::function<void()>& then) {
  const Form form("discard_code", QObject::tr("Code not applied"), QObject::tr("Discard it"),
                  parent);
  form.rows->addRow(plain_label(
      QObject::tr("The Code panel has text that you have not applied. It would be lost.")));
  QObject::connect(form.dialog, &QDialog::accepted, parent, then, Qt::QueuedConnection);
  form.dialog->open();
}

}  // namespace elsewhen::ide
