#include "ide/sql_panel.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolButton>
#include <QTreeWidget>
#include <QVBoxLayout>

#include "elsewhen/figures.h"

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/reviews.h"
#include "ide/text.h"

#include "row_choice.h"
#include "row_jump.h"
#include "sql_editor.h"
#include "sql_runner.h"
#include "sql_table.h"

namespace elsewhen::ide {
namespace {

QWidget* under_bar(Bar* bar, QWidget* body) {
  auto* side = new QWidget;
  auto* column = new QVBoxLayout(side);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(bar);
  column->addWidget(body);
  return side;
}

QToolButton* add_button(Bar& bar, const char* name, const QIcon& icon, const QString& text,
                        const QString& tooltip) {
  QToolButton* button = tool_button(icon, text, tooltip);
  button->setObjectName(name);
  bar.add(button);
  return button;
}

/// The menu is filled anew each time that it opens.
void give_menu(QToolButton* button, const std::function<void(QMenu&)>& fill) {
  auto* menu = new QMenu(button);
  menu->setObjectName(button->objectName() + "_menu");
  menu->setToolTipsVisible(true);
  QObject::connect(button, &QToolButton::clicked, menu, [button, menu, fill] {
    menu->clear();
    fill(*menu);
    menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
  });
}

QAction* add_query(QMenu& menu, const QString& title, const QString& sql) {
  constexpr int widest = 520;
  const QString text = menu.fontMetrics().elidedText(title.simplified(), Qt::ElideRight, widest);
  QAction* action = menu.addAction(without_mnemonics(text));
  action->setToolTip(as_typed(sql));
  return action;
}

QLabel* make_error_label() {
  QLabel* label = plain_label();
  label->setObjectName("sql_error");
  label->setWordWrap(true);
  label->setAlignment(Qt::AlignTop);
  label->setMargin(10);
  label->setBackgroundRole(QPalette::Base);
  label->setAutoFillBackground(true);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  return label;
}

QString rows_in_words(qint64 count) {
  return count == 1 ? QObject::tr("1 row") : QObject::tr("%L1 rows").arg(count);
}

/// What the examples and the queries of the views are to be about.
SqlFocus focus_of(const Cursor& cursor) {
  const Document& document = cursor.document();
  const Branch& branch = document.branch(cursor.moment().branch);
  SqlFocus focus{.branch = branch.label.name, .turn = cursor.moment().turn.number};
  const FramePointer& shown = cursor.frame();
  focus.has_figures = shown && !shown->world->get(world_entity, figures_key).is_nil();
  focus.has_reviews = !cursor.reviews().of_line().empty();
  if (branch.fork) {
    focus.other_branch = document.branch(branch.fork->parent).label.name;
  } else if (const auto& children = document.children(branch.id); !children.empty()) {
    focus.other_branch = document.branch(children.back()).label.name;
  }
  if (const Selection& selection = cursor.selection(); selection.entity) {
    focus.entity = selection.entity->str();
    focus.key = selection.key.view();
  }
  return focus;
}

}  // namespace

SqlPanel::SqlPanel(Cursor& cursor, QWidget* parent)
    : QWidget(parent), cursor_(&cursor), runner_(new SqlRunner(cursor.document().file(), this)) {
  auto* splitter = new QSplitter;
  splitter->addWidget(make_query_side());
  splitter->addWidget(make_answer_side());
  splitter->setChildrenCollapsible(false);
  splitter->setSizes({4'200, 5'800});
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(splitter);
  setFocusProxy(editor_);

  follow_runner();
  show_page(view_list_);
  connect(&cursor, &Cursor::problem_wanted, this, [this](const Problem& problem) {
    if (problem.spot == Problem::Spot::query) {
      editor_->replace_text(problem.code);
      editor_->setFocus();
      if (!runner_->is_busy()) {
        show_failure(problem);
      }
    }
  });
}

QWidget* SqlPanel::make_query_side() {
  editor_ = new SqlEditor;
  editor_->setObjectName("sql");
  auto* bar = new Bar;
  QToolButton* start =
      add_button(*bar, "run_query", icons::play(), tr("Run"), tr("Run the query (Ctrl+Return)"));
  cancel_ = add_button(*bar, "cancel_query", icons::stop(), {}, tr("Cancel the query"));
  bar->add_space();
  QToolButton* examples = add_button(*bar, "sql_examples", {}, tr("Examples ▾"),
                                     tr("Queries about this moment and the selection"));
  recall_ =
      add_button(*bar, "earlier_queries", {}, tr("Earlier ▾"), tr("The queries you have run"));
  give_menu(examples, [this](QMenu& menu) { list_examples(menu); });
  give_menu(recall_, [this](QMenu& menu) { list_earlier(menu); });
  connect(editor_, &SqlEditor::run_wanted, this, &SqlPanel::run);
  connect(start, &QToolButton::clicked, this, &SqlPanel::run);
  connect(cancel_, &QToolButton::clicked, runner_, &SqlRunner::cancel);
  return under_bar(bar, editor_);
}

void SqlPanel::make_table() {
  table_ = new SqlTable(runner_->rows());
  table_->setObjectName("rows");
  const auto jump = [this](int row) {
    const SqlRows& rows = runner_->rows();
    jump_to_row(*cursor_, rows.columns(), rows.rows().at(static_cast<std::size_t>(row)));
  };
  offer_rows(*table_, jump,
             [this] { QGuiApplication::clipboard()->setText(table_->selection_as_csv()); });
}

void SqlPanel::make_view_list() {
  view_list_ = new QTreeWidget;
  offer_rows(*view_list_, [this](int row) {
    ask(to_qt(sql_for_view(views_.at(static_cast<std::size_t>(row)), focus_of(*cursor_))));
  });
  view_list_->setObjectName("sql_views");
  view_list_->setAccessibleName(tr("The views and their columns"));
  view_list_->setColumnCount(2);
  view_list_->setHeaderHidden(true);
  view_list_->setRootIsDecorated(false);
  view_list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  view_list_->header()->setStretchLastSection(false);
  view_list_->setHorizontalScrollMode(QTreeWidget::ScrollPerPixel);
}

QWidget* SqlPanel::make_answer_side() {
  make_table();
  make_view_list();
  error_ = make_error_label();
  pages_ = new QStackedWidget;
  pages_->addWidget(view_list_);
  pages_->addWidget(table_);
  pages_->addWidget(error_);

  auto* bar = new Bar;
  status_ = plain_label({}, "muted");
  status_->setObjectName("sql_status");
  status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  bar->add(status_, 1);
  show_views_ =
      add_button(*bar, "show_views", {}, tr("Views"), tr("List the views and their columns"));
  show_views_->setCheckable(true);
  copy_ = add_button(*bar, "copy_rows", icons::copy(), {},
                     tr("Copy these rows as CSV. Ctrl+C copies the selected ones."));
  save_ = add_button(*bar, "save_rows", line_icon("M12 4V15M7 10L12 15L17 10M5 20H19"), {},
                     tr("Save all of the query's rows as CSV"));
  connect(show_views_, &QToolButton::clicked, this,
          [this](bool on) { show_page(on || answer_ == nullptr ? view_list_ : answer_); });
  connect(copy_, &QToolButton::clicked, this, [this] {
    QGuiApplication::clipboard()->setText(table_->all_as_csv());
    Q_EMIT cursor_->said(tr("Copied %1.").arg(row_count()));
  });
  connect(save_, &QToolButton::clicked, this, &SqlPanel::ask_where_to_save);
  return under_bar(bar, pages_);
}

void SqlPanel::follow_runner() {
  connect(&runner_->rows(), &SqlRows::rowsInserted, this,
          [this] { set_status(tr("%1 so far…").arg(row_count())); });
  connect(runner_, &SqlRunner::ended, this, [this](SqlRunner::End end) {
    const SqlRows& rows = runner_->rows();
    if (end == SqlRunner::End::cancelled) {
      set_status(tr("Cancelled after %1").arg(row_count()));
    } else if (end == SqlRunner::End::capped) {
      set_status(tr("Only the first %1. Saving gives all.").arg(row_count()));
    } else if (names_moments(rows.columns()) && !rows.rows().empty()) {
      set_status(tr("%1 · click one to go there").arg(row_count()));
    } else {
      set_status(row_count());
    }
  });
  connect(runner_, &SqlRunner::saved, this, [this](const QString& path, qint64 rows) {
    set_status(path.isEmpty()
                   ? tr("Cancelled. Nothing was saved.")
                   : tr("Saved %1 as %2").arg(rows_in_words(rows), QFileInfo(path).fileName()));
  });
  connect(runner_, &SqlRunner::failed, this, [this](const Problem& problem) {
    show_failure(problem);
    cursor_->document().problems().add(problem);
  });
}

void SqlPanel::showEvent(QShowEvent* /*event*/) {
  if (!views_.empty()) {
    return;
  }
  cursor_->document().read(this, "views", [this, file = cursor_->document().file()](Match&) {
    return [this, views = sql_views(file)] {
      views_ = views;
      list_views();
    };
  });
}

void SqlPanel::list_views() {
  QFont bold = font();
  bold.setBold(true);
  view_list_->clear();
  for (const SqlView& view : views_) {
    QStringList columns;
    for (const std::string& column : view.columns) {
      columns << to_qt(column);
    }
    auto* item = new QTreeWidgetItem(view_list_, {to_qt(view.name), columns.join(", ")});
    item->setFont(0, bold);
    item->setSizeHint(0, QFontMetrics(bold).size(0, item->text(0)) + QSize(20, 6));
  }
}

void SqlPanel::list_examples(QMenu& menu) {
  for (const SqlExample& example : sql_examples(focus_of(*cursor_))) {
    const QString sql = to_qt(example.sql);
    connect(add_query(menu, to_qt(example.title), sql), &QAction::triggered, this,
            [this, sql] { ask(sql); });
  }
}

void SqlPanel::list_earlier(QMenu& menu) {
  for (const QString& sql : std::as_const(earlier_)) {
    connect(add_query(menu, sql, sql), &QAction::triggered, this, [this, sql] { ask(sql); });
  }
}

void SqlPanel::ask(const QString& sql) {
  editor_->replace_text(sql);
  run();
}

void SqlPanel::run() {
  constexpr qsizetype most_recalled = 20;
  const QString sql = editor_->toPlainText().trimmed();
  if (sql.isEmpty()) {
    Q_EMIT cursor_->said(tr("Write a query first, or pick an example."));
    return;
  }
  earlier_.removeAll(sql);
  earlier_.prepend(sql);
  earlier_ = earlier_.mid(0, most_recalled);
  runner_->run(sql);
  error_->clear();
  answer_status_ = tr("Running…");
  answer_ = table_;
  show_page(answer_);
}

void SqlPanel::ask_where_to_save() {
  auto* dialog = new QFileDialog(this, tr("Save the rows"),
                                 to_qt(cursor_->document().file().parent_path() / "rows.csv"),
                                 tr("CSV (*.csv)"));
  dialog->setObjectName("save_rows_dialog");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix("csv");
  connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
    runner_->save(path);
    set_status(tr("Saving…"));
  });
  dialog->open();
}

void SqlPanel::show_failure(const Problem& problem) {
  error_->setText(problem.text);
  answer_status_ = tr("Error");
  answer_ = error_;
  show_page(answer_);
}

void SqlPanel::set_status(const QString& status) {
  answer_status_ = status;
  show_page(pages_->currentWidget());
}

void SqlPanel::show_page(QWidget* page) {
  const bool has_rows = page == table_ && !runner_->is_busy() && !runner_->rows().columns().empty();
  pages_->setCurrentWidget(page);
  status_->setText(page == view_list_ ? tr("Click a view to query it") : answer_status_);
  status_->setToolTip(as_typed(status_->text()));
  show_views_->setChecked(page == view_list_);
  cancel_->setEnabled(runner_->is_busy());
  recall_->setEnabled(!earlier_.empty());
  copy_->setEnabled(has_rows);
  save_->setEnabled(has_rows);
}

QString SqlPanel::row_count() const {
  return rows_in_words(std::ssize(runner_->rows().rows()));
}

}  // namespace elsewhen::ide
