#include <algorithm>

#include <QActionGroup>
#include <QApplication>
#include <QFileDialog>
#include <QMenuBar>
#include <QSettings>
#include <QToolButton>

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/main_window.h"
#include "ide/text.h"
#include "ide/theme.h"

#include "dialogs.h"
#include "exporting.h"
#include "finder.h"
#include "opening.h"
#include "transport.h"
#include "view_choice.h"
#include "workspace.h"

/// The window's menus, and what their commands do.

namespace elsewhen::ide {
namespace {

QList<QMenu*> menus_of(const QMenuBar& bar) {
  QList<QMenu*> menus;
  for (const QAction* title : bar.actions()) {
    menus.append(QMenu::menuInAction(title));
  }
  return menus;
}

/// The panel's own choice, or else the largest part of it that takes the keyboard.
QWidget* main_part_of(QWidget* panel) {
  QList<QWidget*> parts = panel->findChildren<QWidget*>();
  parts.removeIf(
      [](const QWidget* part) { return !part->isVisible() || part->focusPolicy() == Qt::NoFocus; });
  if (panel->focusProxy() != nullptr || parts.isEmpty()) {
    return panel;
  }
  return std::ranges::max(parts, {},
                          [](const QWidget* part) { return part->width() * part->height(); });
}

/// The buttons that each panel offers now, as commands such as "Board: Edit map".
QList<QAction*> panel_commands(Workspace& workspace, QObject* owner) {
  QList<QAction*> commands;
  for (const Workspace::Panel& panel : workspace.panels()) {
    for (QAbstractButton* button : panel.widget->findChildren<QAbstractButton*>()) {
      const QString name = button->text().isEmpty() ? button->accessibleName() : button->text();
      if (name.isEmpty() || !button->isEnabled() || !button->isVisibleTo(panel.widget) ||
          button->objectName() == "lift_screen") {
        continue;
      }
      auto* command = new QAction(panel.title + ": " + name, owner);
      QObject::connect(command, &QAction::triggered, button,
                       [&workspace, button, widget = panel.widget] {
                         workspace.bring_forward(widget);
                         button->click();
                       });
      commands.append(command);
    }
  }
  return commands;
}

}  // namespace

void apply_remembered_theme() {
  const bool dark_desktop = QApplication::palette().color(QPalette::Window).lightness() < 128;
  apply_theme(QSettings().value("dark", dark_desktop).toBool());
}

void MainWindow::add_file_menu() {
  QMenu* menu = menuBar()->addMenu(tr("&File"));
  menu->addAction(tr("&Open a match…"), QKeySequence::Open, this, [this] { choose_path(false); });
  menu->addAction(tr("Open a game's &folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, this,
                  [this] { choose_path(true); });
  menu->addAction(tr("Make a new &game…"), this, &MainWindow::make_game);
  menu->addSeparator();
  menu->addAction(tr("&Import a record or a map…"), Qt::CTRL | Qt::Key_I, this,
                  &MainWindow::choose_import);
  needing_a_match_ << menu->addAction(tr("&Export…"), Qt::CTRL | Qt::Key_E, this,
                                      [this] { export_match(*match_cursor(), this); });
  menu->addAction(tr("&Recover a damaged match…"), this, &MainWindow::choose_damaged_match)
      ->setObjectName("recover");
  menu->addSeparator();
  add_company_commands(*menu);
  menu->addSeparator();
  needing_a_match_ << menu->addAction(tr("New &match of this game…"), QKeySequence::New, this,
                                      &MainWindow::make_match)
                   << menu->addAction(tr("Second &window"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, this,
                                      &MainWindow::open_second_window)
                   << menu->addAction(tr("&Close the match"), Qt::CTRL | Qt::Key_W, this, [this] {
                        unless_code_is_lost([this] {
                          close_match();
                          problems_->clear();
                        });
                      });
  menu->addSeparator();
  menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, qApp, &QApplication::closeAllWindows);
}

void MainWindow::add_view_menu() {
  view_menu_ = menuBar()->addMenu(tr("&View"));
  view_menu_->addAction(tr("&Find anything…"), Qt::CTRL | Qt::Key_K, this, &MainWindow::find)
      ->setObjectName("find");
  view_menu_->addAction(tr("Switch between light and &dark"), Qt::CTRL | Qt::SHIFT | Qt::Key_L,
                        this, [] {
                          QSettings().setValue("dark", !theme_of(QApplication::palette()).dark);
                          apply_remembered_theme();
                        });
}

void MainWindow::add_help_menu() {
  QMenu* menu = menuBar()->addMenu(tr("&Help"));
  menu->addAction(tr("&Keys"), Qt::Key_Question, this,
                  [this] { show_keys(menus_of(*menuBar()), this); });
}

// These belong to the transport, and so go when the match closes.
void MainWindow::add_view_commands() {
  auto* space = new QWidget;
  space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  transport_->addWidget(space);

  view_menu_->addSeparator()->setParent(transport_.get());
  transport_->addWidget(new ViewChoice(workspace_->match_cursor(), *view_menu_));
  transport_->addSeparator();

  view_menu_->addSeparator()->setParent(transport_.get());
  auto* layouts = new QActionGroup(transport_.get());
  const auto add_layout = [&](Arrangement arrangement, const QString& name, const QString& tip,
                              Qt::Key key) {
    QAction* action = layouts->addAction(tr("%1 layout").arg(name));
    action->setIconText(name);
    action->setToolTip(tip);
    action->setShortcut(Qt::CTRL | Qt::SHIFT | key);
    action->setCheckable(true);
    const auto mark = [this, action, arrangement] {
      action->setChecked(workspace_->arrangement() == arrangement);
    };
    connect(action, &QAction::triggered, this,
            [this, arrangement] { workspace_->arrange(arrangement); });
    connect(workspace_.get(), &Workspace::arranged, action, mark);
    mark();
    view_menu_->addAction(action);
    transport_->addAction(action);
  };
  add_layout(Arrangement::review, tr("Review"), tr("The layout for players"), Qt::Key_R);
  add_layout(Arrangement::design, tr("Design"), tr("The layout with everything"), Qt::Key_D);

  transport_->addSeparator();
  QToolButton* finder =
      tool_button(icons::search(), tr("Ctrl+K"), tr("Find any command, card or entity"));
  connect(finder, &QToolButton::clicked, this, &MainWindow::find);
  transport_->addWidget(finder);

  view_menu_->addSeparator()->setParent(transport_.get());
  int number = 0;
  for (const Workspace::Panel& panel : workspace_->panels()) {
    auto* action = new QAction(panel.title, transport_.get());
    if (++number <= 9) {
      action->setShortcut(QKeySequence(QString("Ctrl+%1").arg(number)));
    }
    connect(action, &QAction::triggered, this, [this, title = panel.title] { show_panel(title); });
    view_menu_->addAction(action);
  }
}

void MainWindow::show_panel(const QString& title) {
  if (!workspace_) {
    return;
  }
  for (const Workspace::Panel& panel : workspace_->panels()) {
    if (panel.title == title) {
      workspace_->bring_forward(panel.widget);
      main_part_of(panel.widget)->setFocus();
    }
  }
}

void MainWindow::find() {
  QList<QAction*> commands;
  for (const QMenu* menu : menus_of(*menuBar())) {
    commands += menu->actions();
  }
  commands.removeIf([](const QAction* action) {
    return action->isSeparator() || action->objectName() == "find";
  });
  auto* owner = new QObject(this);
  if (workspace_) {
    commands += panel_commands(*workspace_, owner);
  }
  auto* finder = new Finder(commands, match_cursor(), this);
  owner->setParent(finder);
  finder->show();
}

void MainWindow::choose_path(bool folder) {
  auto* dialog = new QFileDialog(this, folder ? tr("Open a game's folder") : tr("Open"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(folder ? QFileDialog::Directory : QFileDialog::ExistingFile);
  if (!folder) {
    dialog->setNameFilters(
        {tr("Matches, records and games (*.db *.sqlite *.pgn *.sgf *.lua)"), tr("All files (*)")});
  }
  connect(dialog, &QFileDialog::fileSelected, this, &MainWindow::open);
  dialog->open();
}

void MainWindow::choose_import() {
  const QString records = "*.pgn *.sgf";
  const QString maps = "*.graphml *.dot *.gv *.tmx *.tmj *.json *.csv *.tsv *.txt";
  auto* dialog = new QFileDialog(this, tr("Import"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFile);
  dialog->setNameFilters({tr("Records and maps (%1 %2)").arg(records, maps),
                          tr("Records of chess and Go (%1)").arg(records),
                          tr("Maps (%1)").arg(maps), tr("All files (*)")});
  connect(dialog, &QFileDialog::fileSelected, this, &MainWindow::open);
  dialog->open();
}

void MainWindow::choose_damaged_match() {
  auto* dialog = new QFileDialog(this, tr("Recover a damaged match"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFile);
  connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
    prepare_and_show(tr("Recovering"), [damaged = to_path(path)](const auto& should_stop) {
      return recover_match(damaged, should_stop);
    });
  });
  dialog->open();
}

void MainWindow::make_game() {
  ask_game_name(this, [this](const QString& name) {
    prepare_and_show(tr("Making the game"), [name](const auto& should_stop) {
      return prepare(make_empty_game(name), should_stop);
    });
  });
}

void MainWindow::make_match() {
  const FramePointer& frame = workspace_->match_cursor().frame();
  if (!frame) {
    return;
  }
  ask_match_settings(*frame, this,
                     [this, game = frame->game,
                      folder = workspace_->document()->game_folder()](const Match::Start& start) {
                       prepare_and_show(tr("Setting up"), [=](const auto& should_stop) {
                         return start_match(folder, game->source, start, should_stop);
                       });
                     });
}

}  // namespace elsewhen::ide
