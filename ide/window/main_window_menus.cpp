#include <QApplication>
#include <QMenuBar>
#include <QSettings>
#include <QToolButton>

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/main_window.h"
#include "ide/theme.h"

#include "commands/exporting.h"
#include "commands/finder.h"
#include "commands/key_list.h"
#include "commands/layout_commands.h"
#include "commands/transport.h"
#include "commands/view_choice.h"
#include "opening/opener.h"
#include "workspace/workspace.h"

/// The window's menus.

namespace elsewhen::ide {
namespace {

QList<QMenu*> menus_of(const QMenuBar& bar) {
  QList<QMenu*> menus;
  for (const QAction* title : bar.actions()) {
    menus.append(QMenu::menuInAction(title));
  }
  return menus;
}

}  // namespace

void apply_remembered_theme() {
  const bool dark_desktop = QApplication::palette().color(QPalette::Window).lightness() < 128;
  apply_theme(QSettings().value("dark", dark_desktop).toBool());
}

void MainWindow::add_file_menu() {
  QMenu* menu = menuBar()->addMenu(tr("&File"));
  Opener* opener = opener_.get();
  menu->addAction(tr("&Open a match…"), QKeySequence::Open, opener, &Opener::choose_file);
  menu->addAction(tr("Open a game's &folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, opener,
                  &Opener::choose_folder);
  menu->addAction(tr("Make a new &game…"), opener, &Opener::make_game);

  menu->addSeparator();
  menu->addAction(tr("&Import a record or a map…"), Qt::CTRL | Qt::Key_I, opener,
                  &Opener::choose_import);
  needing_a_match_ << menu->addAction(tr("&Export…"), Qt::CTRL | Qt::Key_E, this,
                                      [this] { export_match(*match_cursor(), this); });
  menu->addAction(tr("&Recover a damaged match…"), opener, &Opener::choose_damaged_match)
      ->setObjectName("recover");

  menu->addSeparator();
  QAction* record =
      menu->addAction(tr("Play this game for &the record…"), opener, &Opener::play_for_the_record);
  record->setObjectName("for_the_record");
  needing_a_match_ << record;
  needing_a_match_ << menu->addAction(tr("&Host this game…"), Qt::CTRL | Qt::Key_H, opener,
                                      &Opener::host);
  menu->addAction(tr("&Join or watch a match…"), Qt::CTRL | Qt::Key_J, opener,
                  &Opener::ask_to_join);
  menu->addAction(tr("&Profiles and matches"), Qt::CTRL | Qt::Key_L, this,
                  &MainWindow::show_library);

  menu->addSeparator();
  needing_a_match_ << menu->addAction(tr("New &match of this game…"), QKeySequence::New, opener,
                                      &Opener::make_match);
  needing_a_match_ << menu->addAction(tr("Second &window"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, this,
                                      &MainWindow::open_second_window);
  needing_a_match_ << menu->addAction(tr("&Close the match"), Qt::CTRL | Qt::Key_W, this,
                                      &MainWindow::ask_to_close_match);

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
  add_layout_commands(*workspace_, *view_menu_, *transport_);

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

void MainWindow::find() {
  (new Finder(menus_of(*menuBar()), shows_match() ? workspace_.get() : nullptr, this))->show();
}

}  // namespace elsewhen::ide
