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
#include "ide/scorekeeper.h"
#include "ide/text.h"
#include "ide/visit.h"

#include "dialogs.h"
#include "key_routing.h"
#include "opening.h"
#include "start_page.h"
#include "status_line.h"
#include "transport.h"
#include "workspace.h"

/// The window's life: opening, showing and closing matches. Its commands are in the other
/// main_window_ files.

namespace elsewhen::ide {
namespace {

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
      opener_(std::make_unique<Lane>(this)) {
  setWindowTitle("Elsewhen");
  setWindowIcon(application_icon());
  setAcceptDrops(true);
  setCentralWidget(pages_);
  setStatusBar(status_);
  new KeyRouting(*this);

  auto* start = new StartPage(*problems_);
  pages_->addWidget(start);
  connect(start, &StartPage::chosen, this, &MainWindow::open);
  connect(start, &StartPage::file_wanted, this, [this] { choose_path(false); });
  connect(start, &StartPage::import_wanted, this, &MainWindow::choose_import);
  connect(start, &StartPage::folder_wanted, this, [this] { choose_path(true); });
  connect(start, &StartPage::new_game_wanted, this, &MainWindow::make_game);
  connect(start, &StartPage::join_wanted, this, &MainWindow::ask_to_join);
  connect(start, &StartPage::library_wanted, this, &MainWindow::show_library);
  connect(pages_, &QStackedWidget::currentChanged, this, [this] {
    if (transport_) {
      transport_->setVisible(pages_->currentWidget() == workspace_.get());
    }
  });
  connect(status_, &StatusLine::problems_wanted, this, [this] { show_panel(tr("Problems")); });
  connect(status_, &StatusLine::paused_code_wanted, this, [this] { show_panel(tr("Code")); });
  connect(status_, &StatusLine::stop_wanted, this, [this] {
    stop_opening_ = true;
    if (workspace_) {
      workspace_->document()->stop();
    }
  });

  add_file_menu();
  go_menu_ = menuBar()->addMenu(tr("&Go"));
  play_menu_ = menuBar()->addMenu(tr("&Play"));
  add_view_menu();
  add_help_menu();
  needing_a_match_ << go_menu_->menuAction() << play_menu_->menuAction();
  close_match();

  if (!restoreGeometry(QSettings().value("geometry").toByteArray())) {
    resize(1280, 720);
  }
}

MainWindow::~MainWindow() {
  stop_opening_ = true;
  opener_.reset();
  close_match();
  delete pages_;  // The start page goes before the problems that it lists.
}

Cursor* MainWindow::match_cursor() const {
  return workspace_ ? &workspace_->match_cursor() : nullptr;
}

void MainWindow::open(const QString& path) {
  if (net::looks_like_invite(path.toStdString())) {
    join(path);
    return;
  }
  prepare_and_show(tr("Opening"), [wanted = to_path(path)](const auto& should_stop) {
    return prepare(wanted, should_stop);
  });
}

void MainWindow::prepare_and_show(const QString& doing, Preparation preparation) {
  if (!opening_.isEmpty()) {
    return;  // A double click asks twice.
  }
  unless_code_is_lost([this, doing, preparation = std::move(preparation)] {
    const auto finish = [this] {
      opening_.clear();
      show_activity();
    };
    opening_ = doing;
    stop_opening_ = false;
    show_activity();
    opener_->post(
        this,
        [this, preparation, finish]() -> Lane::Sequel {
          return [this, finish, opened = preparation([this] { return stop_opening_.load(); })] {
            finish();
            show_opened(opened);
          };
        },
        [this, finish](const std::exception& failure) {
          finish();
          // Its place is in a game that is not open, so there is nowhere to lead to.
          problems_->add({problem_from(failure).text});
        });
  });
}

void MainWindow::show_opened(const Opened& opened) {
  if (opened.map) {
    ask_game_for_map(*opened.map, workspace_ ? workspace_->document()->game_folder() : std::nullopt,
                     this, [this, map = opened.map](const GameChoice& game) {
                       prepare_and_show(tr("Importing"), [map, game](const auto& should_stop) {
                         return start_on_map(*map, game, should_stop);
                       });
                     });
    return;
  }
  if (workspace_ && workspace_->document()->file() == opened.match.file) {
    pages_->setCurrentWidget(workspace_.get());
    return;
  }
  try {
    if (opened.admission) {
      show_visit(opened);
      return;
    }
    const auto document =
        std::make_shared<Document>(opened.match.file, problems_, opened.match.game_folder);
    connect(new Scorekeeper(*document), &Scorekeeper::said, status_, &StatusLine::say);
    close_match();
    problems_->clear();
    memory::remember(opened.match);
    show_match(document, starting_moment(*document, opened.match.moment));
  } catch (const std::exception& failure) {
    problems_->add(problem_from(failure));
  }
  for (const Problem& problem : opened.problems) {
    problems_->add(problem);
  }
}

void MainWindow::show_match(const std::shared_ptr<Document>& document, const Moment& start) {
  const Visit* visit = Visit::of(*document);
  const bool for_players =
      visit != nullptr || document->branches().front().made_by == MadeBy::import;
  // Records and games are different work, so each has its own remembered layout.
  const QString key = for_players ? "layout/records" : "layout/games";
  const bool review = QSettings().value(key, for_players ? "review" : "design") == "review";
  workspace_ = std::make_unique<Workspace>(document, start,
                                           review ? Arrangement::review : Arrangement::design);
  pages_->setCurrentIndex(pages_->addWidget(workspace_.get()));
  transport_ = std::make_unique<Transport>(workspace_->match_cursor(), *go_menu_, *play_menu_);
  addToolBar(transport_.get());
  add_view_commands();
  for (QAction* action : needing_a_match_) {
    action->setEnabled(true);
  }

  connect(workspace_.get(), &Workspace::arranged, this, [this, key] {
    QSettings().setValue(key,
                         workspace_->arrangement() == Arrangement::review ? "review" : "design");
  });
  connect(workspace_.get(), &Workspace::match_wanted, this, [this](const QString& file) {
    auto* other = new MainWindow;
    other->setAttribute(Qt::WA_DeleteOnClose);
    other->resize(size());
    other->move(pos() + QPoint(40, 40));
    other->show();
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
  status_->set_read_only(visit != nullptr ? QString() : document->read_only_reason());
  setWindowTitle(tr("%1 — Elsewhen")
                     .arg(visit != nullptr ? tr("%1, hosted").arg(to_qt(visit->game()))
                                           : to_qt(document->file().filename())));
  workspace_->setFocus();
}

void MainWindow::close_match() {
  if (workspace_ && Visit::of(*workspace_->document()) == nullptr) {
    const Document& document = *workspace_->document();
    memory::KnownMatch known = memory::recall(document.file());
    known.game_folder = document.game_folder();
    known.moment = document.name(workspace_->match_cursor().moment());
    memory::remember(known);
  }
  transport_.reset();
  pages_->setCurrentIndex(0);
  workspace_.reset();
  for (QAction* action : needing_a_match_) {
    action->setEnabled(false);
  }
  status_->set_read_only({});
  status_->set_discreet(false);
  show_activity();
  setWindowTitle("Elsewhen");
}

void MainWindow::show_activity() {
  QString doing = opening_;
  if (doing.isEmpty() && workspace_) {
    const Document& document = *workspace_->document();
    doing = document.doing().isEmpty() && document.is_reading() ? tr("Working") : document.doing();
  }
  const bool is_paused = workspace_ && Debugging::of(*workspace_->document()).pause();
  status_->set_paused(is_paused);
  status_->set_doing(is_paused ? QString() : doing);
}

void MainWindow::unless_code_is_lost(const std::function<void()>& then) {
  if (workspace_ && workspace_->has_unapplied_code()) {
    ask_to_discard_code(this, then);
  } else {
    then();
  }
}

void MainWindow::open_second_window() {
  auto* second = new MainWindow(problems_, nullptr);
  second->setAttribute(Qt::WA_DeleteOnClose);
  second->show_match(workspace_->document(), workspace_->match_cursor().moment());
  second->match_cursor()->view_as(match_cursor()->viewer());
  second->resize(size());
  second->move(pos() + QPoint(40, 40));
  second->show();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  QSettings().setValue("geometry", saveGeometry());
  if (workspace_ && workspace_->has_unapplied_code()) {
    event->ignore();
    ask_to_discard_code(this, [this] {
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
