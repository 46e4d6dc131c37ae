#include "start_page.h"

#include <QDateTime>
#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>
#include <QListWidget>
#include <QLocale>
#include <QPushButton>
#include <QScrollArea>

#include "elsewhen/bundle.h"

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/problems_panel.h"
#include "ide/text.h"

#include "example_tile.h"
#include "opening/known_matches.h"

namespace elsewhen::ide {
namespace {

QLayout* make_title() {
  auto* mark = new QLabel;
  mark->setPixmap(application_icon().pixmap(QSize(56, 56), mark->devicePixelRatioF()));
  QLabel* name = plain_label("Elsewhen");
  QFont large = name->font();
  large.setPointSizeF(large.pointSizeF() * 2.2);
  large.setBold(true);
  name->setFont(large);

  auto* title = new QGridLayout;
  title->setHorizontalSpacing(12);
  title->setVerticalSpacing(0);
  title->addWidget(mark, 0, 0, 2, 1);
  title->addWidget(name, 0, 1);
  title->addWidget(
      plain_label(StartPage::tr("Rewind, branch, replay and query any match."), "muted"), 1, 1);
  title->setColumnStretch(1, 1);
  return title;
}

}  // namespace

StartPage::StartPage(Problems& problems, QWidget* parent) : QWidget(parent) {
  setObjectName("start_page");
  auto* sheet = new QWidget;
  auto* grid = new QGridLayout(sheet);
  grid->setContentsMargins(24, 16, 24, 16);
  grid->setHorizontalSpacing(36);
  grid->setVerticalSpacing(20);
  grid->addLayout(make_title(), 1, 1, 1, 2);
  grid->addWidget(make_side(), 2, 1);
  grid->addWidget(make_examples(), 2, 2);
  for (const int edge : {0, 3}) {
    grid->setColumnStretch(edge, 1);
    grid->setRowStretch(edge, 1);
  }
  auto* scroll = new QScrollArea;
  scroll->setWidgetResizable(true);
  scroll->setFocusPolicy(Qt::NoFocus);
  scroll->setWidget(sheet);

  auto* panel = new ProblemsPanel(problems);
  panel->setFixedHeight(130);
  panel->setVisible(false);
  connect(&problems, &Problems::changed, panel,
          [panel, &problems] { panel->setVisible(!problems.all().empty()); });

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(scroll, 1);
  column->addWidget(panel);
}

QWidget* StartPage::make_examples() {
  constexpr int columns = 3;
  auto* examples = new QWidget;
  auto* grid = new QGridLayout(examples);
  grid->setContentsMargins({});
  grid->setSpacing(12);
  grid->addWidget(plain_label(tr("Try an example"), "heading"), 0, 0, 1, columns);
  int count = 0;
  for (const std::string& name : example_names()) {
    const std::filesystem::path folder = bundle_folder() / "examples" / name;
    auto* tile = new ExampleTile(folder);
    connect(tile, &ExampleTile::clicked, this, [this, folder] { Q_EMIT chosen(to_qt(folder)); });
    grid->addWidget(tile, 1 + count / columns, count % columns);
    ++count;
  }
  return examples;
}

QWidget* StartPage::make_side() {
  auto* side = new QWidget;
  side->setFixedWidth(280);
  auto* column = new QVBoxLayout(side);
  column->setContentsMargins({});
  column->setSpacing(8);
  column->addWidget(plain_label(tr("Start"), "heading"));
  column->addSpacing(4);
  const auto add_button = [&](const char* name, const QIcon& icon, const QString& text,
                              auto signal) {
    auto* button = new QPushButton(icon, " " + text);
    button->setObjectName(name);
    button->setStyleSheet("text-align: left; padding: 8px 12px;");
    connect(button, &QPushButton::clicked, this, signal);
    column->addWidget(button);
  };
  add_button("open_file", icons::branch(), tr("Open a match…"), &StartPage::file_wanted);
  add_button("import_file", line_icon("M12 4V15M7.5 10.5L12 15L16.5 10.5M4 15V20H20V15"),
             tr("Import a record or a map…"), &StartPage::import_wanted);
  add_button("open_folder", icons::folder(), tr("Open a game's folder…"),
             &StartPage::folder_wanted);
  add_button("new_game", icons::add(), tr("Make a new game…"), &StartPage::new_game_wanted);
  add_button("join_match", line_icon("M3 12H14M10 8L14 12L10 16M13 4H20V20H13"),
             tr("Join or watch a match…"), &StartPage::join_wanted);
  add_button("library", line_icon("M3 20V12H9V20M9 20V5H15V20M15 20V15H21V20H3"),
             tr("Profiles and matches"), &StartPage::library_wanted);
  column->addWidget(plain_label(tr("Or drop a file on this window."), "muted"));

  column->addSpacing(14);
  column->addWidget(plain_label(tr("Recent matches"), "heading"));
  no_recent_ = plain_label(
      tr("None yet. Every match is saved as it is played, and is listed here."), "muted");
  no_recent_->setWordWrap(true);
  no_recent_->setAlignment(Qt::AlignTop);
  column->addWidget(no_recent_, 1);
  recent_ = new QListWidget;
  recent_->setObjectName("recent");
  recent_->setAccessibleName(tr("Recent matches"));
  recent_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  recent_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
  recent_->setStyleSheet(
      "QListWidget { background: transparent; } QListWidget::item { padding: 5px 2px; }");
  recent_->setCursor(Qt::PointingHandCursor);
  const auto choose = [this](const QListWidgetItem* item) {
    Q_EMIT chosen(item->data(Qt::UserRole).toString());
  };
  connect(recent_, &QListWidget::itemClicked, this, choose);
  connect(recent_, &QListWidget::itemActivated, this, choose);
  column->addWidget(recent_, 1);
  return side;
}

void StartPage::showEvent(QShowEvent* event) {
  QWidget::showEvent(event);
  constexpr int most = 20;
  recent_->clear();
  for (const KnownMatch& match : known_matches()) {
    const QFileInfo file(to_qt(match.file));
    auto* item = new QListWidgetItem(
        icons::branch(),
        file.fileName() + "  ·  " + QLocale().toString(file.lastModified().date(), "d MMM"),
        recent_);
    item->setData(Qt::UserRole, file.filePath());
    item->setToolTip(as_typed(file.filePath()));
    if (recent_->count() == most) {
      break;
    }
  }
  recent_->setVisible(recent_->count() > 0);
  no_recent_->setVisible(recent_->count() == 0);
}

}  // namespace elsewhen::ide
