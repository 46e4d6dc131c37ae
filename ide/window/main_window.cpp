#include "ide/main_window.h"

#include <utility>

#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QSettings>
#include <QStackedWidget>

#include "elsewhen/error.h"

#include "ide/debugging.h"
#include "ide/icons.h"
#include "ide/library_page.h"
#include "ide/scorekeeper.h"
#include "ide/text.h"
#include "ide/visit.h"

#include "commands/key_routing.h"
#include "commands/transport.h"
#include "opening/opener.h"
#include "start/start_page.h"
#include "status_line.h"
#include "workspace/invitations_dialog.h"
#include "workspace/workspace.h"

/// The window's pages, and how it shows and closes a match. Its menus are in main_window_menus.cpp.

namespace elsewhen::ide {
namespace {

constexpr int start_page = 0;

/// It deletes itself when it closes.
void show_beside(QWidget& window, const QWidget& other) {
  window.setAttribute(Qt::WA_DeleteOnClose);
  window.resize(other.size());
  window.move(other.pos() + QPoint(40, 40));
  window.show();
}

Moment starting_moment(const Document& document, const QString& remembered) {
  try {
    return document.find(remembered.isEmpty() ? "main" : remembered);
  } catch (const Error&) {
    return document.branches().front().tip_moment();  // That branch has been renamed.
  }
}

}  // namespace

MainWindow::MainWindow(QWidget* parent) : MainWindow(std::make_shared<Problems>(), parent) {}

MainWindow::MainWindow(std::shared_ptr<Problems> problems, QWidget* parent)
    : QMainWindow(parent),
      problems_(std::move(problems)),
      pages_(new QStackedWidget),
      status_(new StatusLine(*problems_)),
      opener_(std::make_unique<Opener>(*this, *problems_)) {
  setWindowTitle("Elsewhen");
  setWindowIcon(application_icon());
  setAcceptDrops(true);
  setCentralWidget(pages_);
  setStatusBar(status_);
  new KeyRouting(*this);

  add_start_page();
  connect(pages_, &QStackedWidget::currentChanged, this, &MainWindow::enable_commands);
  connect(opener_.get(), &Opener::doing_changed, this, &MainWindow::show_activity);
  connect(opener_.get(), &Opener::opened, this, &MainWindow::show_opened);
  connect(opener_.get(), &Opener::closing_wanted, this, &MainWindow::close_match);
  connect(status_, &StatusLine::problems_wanted, this, [this] { show_panel(tr("Problems")); });
  connect(status_, &StatusLine::paused_code_wanted, this, [this] { show_panel(tr("Code")); });
  connect(status_, &StatusLine::stop_wanted, this, [this] {
    opener_->stop();
    if (workspace_) {
      workspace_->document()->stop();
    }
  });

  add_file_menu();
  go_menu_ = menuBar()->addMenu(tr("&Go"));
  play_menu_ = menuBar()->addMenu(tr("&Play"));
  add_view_menu();
  add_help_menu();
  close_match();

  if (!restoreGeometry(QSettings().value("geometry").toByteArray())) {
    resize(1280, 720);
  }
}

MainWindow::~MainWindow() {
  opener_->stop();
  close_match();
  delete pages_;  // The start page goes before the problems that it lists.
}

Cursor* MainWindow::match_cursor() const {
  return workspace_ ? &workspace_->match_cursor() : nullptr;
}

void MainWindow::open(const QString& path) {
  opener_->open(path);
}

void MainWindow::show_panel(const QString& title) {
  if (workspace_) {
    pages_->setCurrentWidget(workspace_.get());
    workspace_->show_panel(title);
  }
}

void MainWindow::add_start_page() {
  auto* start = new StartPage(*problems_);
  pages_->addWidget(start);
  const Opener* opener = opener_.get();
  connect(start, &StartPage::chosen, opener, &Opener::open);
  connect(start, &StartPage::file_wanted, opener, &Opener::choose_file);
  connect(start, &StartPage::import_wanted, opener, &Opener::choose_import);
  connect(start, &StartPage::folder_wanted, opener, &Opener::choose_folder);
  connect(start, &StartPage::new_game_wanted, opener, &Opener::make_game);
  connect(start, &StartPage::join_wanted, opener, &Opener::ask_to_join);
  connect(start, &StartPage::library_wanted, this, &MainWindow::show_library);
}

void MainWindow::show_library() {
  if (library_ == nullptr) {
    library_ = new LibraryPage;
    pages_->addWidget(library_);
    connect(library_, &LibraryPage::left, this, [this] {
      pages_->setCurrentWidget(workspace_ ? workspace_.get() : pages_->widget(start_page));
    });
    connect(library_, &LibraryPage::chosen, this, &MainWindow::show_branch);
  }
  pages_->setCurrentWidget(library_);
  library_->load();
}

void MainWindow::show_branch(const QString& file, const QString& branch) {
  if (!has_open(to_path(file))) {
    opener_->open_branch(file, branch);
    return;
  }
  pages_->setCurrentWidget(workspace_.get());
  match_cursor()->go(starting_moment(*workspace_->document(), branch));
}

bool MainWindow::has_open(const std::filesystem::path& file) const {
  return workspace_ && workspace_->document()->file() == file;
}

bool MainWindow::shows_match() const {
  return workspace_ && pages_->currentWidget() == workspace_.get();
}

void MainWindow::enable_commands() {
  for (QAction* action : needing_a_match_) {
    action->setEnabled(workspace_ != nullptr);
  }
  // Their keys are plain arrows and letters, which another page needs for itself.
  go_menu_->menuAction()->setEnabled(shows_match());
  play_menu_->menuAction()->setEnabled(shows_match());
  if (transport_) {
    transport_->setVisible(shows_match());
  }
}

void MainWindow::show_opened(const Opened& opened) {
  if (has_open(opened.match.file)) {
    pages_->setCurrentWidget(workspace_.get());
    return;
  }
  try {
    if (opened.admission) {
      show_visit(opened);
    } else {
      show_file(opened);
    }
  } catch (const std::exception& failure) {
    problems_->add(problem_from(failure));
  }
  for (const Problem& problem : opened.problems) {
    problems_->add(problem);
  }
}

void MainWindow::show_file(const Opened& opened) {
  const auto document =
      std::make_shared<Document>(opened.match.file, problems_, opened.match.game_folder);
  connect(new Scorekeeper(*document), &Scorekeeper::said, status_, &StatusLine::say);
  close_match();
  problems_->clear();
  remember_match(opened.match);
  show_match(document, starting_moment(*document, opened.match.moment));
}

void MainWindow::show_visit(const Opened& opened) {
  const auto document = std::make_shared<Document>(copy_of(*opened.admission), problems_);
  const auto* visit = new Visit(*document, opened.admission);
  close_match();
  problems_->clear();
  if (!opened.match.file.empty()) {
    remember_match(opened.match);
  }
  show_match(document, document->branch(played_line).tip_moment());
  if (const auto& invitations = visit->invitations(); invitations && !invitations->is_resumed) {
    show_invitations(*invitations, visit->seat(), this);
  }
}

void MainWindow::show_match(const std::shared_ptr<Document>& document, const Moment& start) {
  workspace_ = std::make_unique<Workspace>(document, start);
  opener_->set_workspace(workspace_.get());
  pages_->setCurrentIndex(pages_->addWidget(workspace_.get()));
  transport_ = std::make_unique<Transport>(workspace_->match_cursor(), *go_menu_, *play_menu_);
  addToolBar(transport_.get());
  add_view_commands();
  enable_commands();

  connect(workspace_.get(), &Workspace::match_wanted, this, [this](const QString& file) {
    auto* other = new MainWindow;
    show_beside(*other, *this);
    other->open(file);
  });
  connect(workspace_.get(), &Workspace::whole_match_wanted, this, &MainWindow::open);
  connect(&workspace_->match_cursor(), &Cursor::said, status_, &StatusLine::say);
  connect(document.get(), &Document::activity_changed, workspace_.get(),
          [this] { show_activity(); });
  connect(document.get(), &Document::progressed, workspace_.get(), [this](const Moment& reached) {
    const Cursor& open = workspace_->match_cursor();
    status_->set_doing(tr("%1: at %2").arg(open.document().doing(), open.name(reached)));
  });
  connect(&workspace_->match_cursor(), &Cursor::viewer_changed, status_,
          [this] { status_->set_discreet(workspace_->match_cursor().viewer().has_value()); });
  const Visit* visit = Visit::of(*document);
  status_->set_read_only(visit != nullptr ? QString() : document->read_only_reason());
  setWindowTitle(tr("%1 — Elsewhen")
                     .arg(visit != nullptr ? tr("%1, hosted").arg(to_qt(visit->game()))
                                           : to_qt(document->file().filename())));
  workspace_->setFocus();
}

void MainWindow::close_match() {
  if (workspace_ && Visit::of(*workspace_->document()) == nullptr) {
    const Document& document = *workspace_->document();
    KnownMatch known = recall_match(document.file());
    known.game_folder = document.game_folder();
    known.moment = document.name(workspace_->match_cursor().moment());
    remember_match(known);
  }
  transport_.reset();
  pages_->setCurrentIndex(start_page);
  opener_->set_workspace(nullptr);
  workspace_.reset();
  enable_commands();
  status_->set_read_only({});
  status_->set_discreet(false);
  show_activity();
  setWindowTitle("Elsewhen");
}

void MainWindow::show_activity() {
  QString doing = opener_->doing();
  if (doing.isEmpty() && workspace_) {
    const Document& document = *workspace_->document();
    doing = document.doing().isEmpty() && document.is_reading() ? tr("Working") : document.doing();
  }
  const bool is_paused = workspace_ && Debugging::of(*workspace_->document()).pause();
  status_->set_paused(is_paused);
  status_->set_doing(is_paused ? QString() : doing);
}

void MainWindow::ask_to_close_match() {
  unless_code_is_lost(workspace_.get(), this, [this] {
    close_match();
    problems_->clear();
  });
}

void MainWindow::open_second_window() {
  auto* second = new MainWindow(problems_, nullptr);
  second->show_match(workspace_->document(), workspace_->match_cursor().moment());
  second->match_cursor()->view_as(match_cursor()->viewer());
  show_beside(*second, *this);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  QSettings().setValue("geometry", saveGeometry());
  if (workspace_ && workspace_->has_unapplied_code()) {
    event->ignore();
    unless_code_is_lost(workspace_.get(), this, [this] {
      close_match();
      close();
    });
  } else {
    close_match();
  }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (const QList<QUrl> urls = event->mimeData()->urls();
      !urls.isEmpty() && urls.front().isLocalFile()) {
    event->acceptProposedAction();
  }
}

void MainWindow::dropEvent(QDropEvent* event) {
  if (const QList<QUrl> urls = event->mimeData()->urls(); !urls.isEmpty()) {
    open(urls.front().toLocalFile());
    event->acceptProposedAction();
  }
}

}  // namespace elsewhen::ide
