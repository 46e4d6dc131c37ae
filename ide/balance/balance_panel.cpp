#include "ide/balance_panel.h"

#include <algorithm>

#include <QDir>
#include <QFileDialog>
#include <QLabel>
#include <QProgressBar>
#include <QScrollArea>
#include <QSpinBox>
#include <QStackedWidget>
#include <QToolButton>
#include <QVBoxLayout>

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/path_dialog.h"
#include "ide/report_view.h"
#include "ide/text.h"

#include "study_form.h"
#include "study_runner.h"

namespace elsewhen::ide {
namespace {

constexpr int progress_steps = 1000;

QString prefix_of(const Document& document) {
  return to_qt(document.file().stem()) + "-balance-";
}

}  // namespace

BalancePanel::BalancePanel(Cursor& cursor, QWidget* parent)
    : QWidget(parent),
      cursor_(&cursor),
      runner_(new StudyRunner(this)),
      form_(new StudyForm),
      view_(new ReportView),
      error_(plain_label({}, "refusal")),
      pages_(new QStackedWidget) {
  view_->setObjectName("balance_report");
  error_->setObjectName("balance_error");
  error_->setWordWrap(true);
  error_->setMargin(8);
  error_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  error_->hide();
  auto* scroller = new QScrollArea;
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setWidgetResizable(true);
  scroller->setWidget(view_);
  pages_->addWidget(
      new Hint(tr("Is this game fair?"),
               tr("A study plays many matches, with bots and sets rotating through the "
                  "seats, and charts who wins.")));
  pages_->addWidget(scroller);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addWidget(form_);
  layout->addWidget(make_bar());
  layout->addWidget(error_);
  layout->addWidget(pages_, 1);

  connect(view_, &ReportView::match_chosen, runner_, &StudyRunner::open_match);
  connect(runner_, &StudyRunner::changed, this, &BalancePanel::show_state);
  connect(runner_, &StudyRunner::match_ready, this, &BalancePanel::match_wanted);
  connect(runner_, &StudyRunner::said, cursor_, &Cursor::said);
  connect(runner_, &StudyRunner::failed, this, [this](const QString& text) {
    error_->setText(text);
    error_->show();
  });
  connect(runner_, &StudyRunner::progressed, this, [this](qint64 saved, qint64 due) {
    progress_->setValue(static_cast<int>(saved * progress_steps / std::max<qint64>(due, 1)));
    status_->setText(tr("%L1 of %L2").arg(saved).arg(due));
  });
  show_state();
}

QWidget* BalancePanel::make_bar() {
  auto* bar = new Bar;
  const auto add = [&](const char* name, const QIcon& icon, const QString& text,
                       const QString& tooltip, const std::function<void()>& act) {
    QToolButton* button = tool_button(icon, text, tooltip);
    button->setObjectName(name);
    connect(button, &QToolButton::clicked, this, [this, act] {
      error_->hide();
      act();
    });
    bar->add(button);
    return button;
  };
  run_ = add("balance_run", icons::run(), tr("Run study"), tr("Start a new study"),
             [this] { start(); });
  stop_ = add("balance_stop", icons::stop(), tr("Stop"), tr("Stop, and keep what has been played"),
              [this] { runner_->stop(); });
  resume_ = add("balance_resume", icons::play(), tr("Resume"),
                tr("Play the matches that this study lacks"), [this] { runner_->resume(); });
  progress_ = new QProgressBar;
  progress_->setRange(0, progress_steps);
  progress_->setTextVisible(false);
  progress_->setFixedSize(120, 8);
  bar->add(progress_);
  status_ = plain_label({}, "muted");
  status_->setObjectName("balance_status");
  status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  bar->add(status_, 1);
  match_ = new QSpinBox;
  match_->setObjectName("balance_match");
  match_->setAccessibleName(tr("The match to open"));
  match_->setPrefix(tr("Match "));
  match_->setMinimum(1);
  bar->add(match_);
  open_ = add("balance_open", {}, tr("Open"), tr("Open this match in a window of its own"),
              [this] { runner_->open_match(match_->value()); });
  save_ =
      add("balance_save", {}, tr("Export…"), tr("Save the report as HTML, or the matches as CSV"),
          [this] { ask_where_to_save(); });
  load_ = add("balance_load", icons::folder(), {}, tr("Show another results file"),
              [this] { ask_for_results(); });
  return bar;
}

std::filesystem::path BalancePanel::results_file(int number) const {
  const Document& document = cursor_->document();
  return document.file().parent_path() /
         to_path(prefix_of(document) + QString::number(number) + ".db");
}

int BalancePanel::latest_study() const {
  const QString prefix = prefix_of(cursor_->document());
  int latest = 0;
  const QDir folder(to_qt(cursor_->document().file().parent_path()));
  for (const QString& name : folder.entryList({"*.db"}, QDir::Files | QDir::Hidden)) {
    if (name.startsWith(prefix)) {
      latest = std::max<int>(latest, name.chopped(3).mid(prefix.size()).toUShort());
    }
  }
  return latest;
}

void BalancePanel::showEvent(QShowEvent* /*event*/) {
  if (runner_->report() || runner_->is_running()) {
    return;
  }
  if (const int latest = latest_study(); latest > 0) {
    runner_->load(results_file(latest));
  }
}

void BalancePanel::start() {
  if (cursor_->frame()) {
    runner_->start(form_->order(*cursor_), results_file(latest_study() + 1));
  }
}

void BalancePanel::ask_for_results() {
  ask_for_file(this,
               {.title = tr("Show a results file"),
                .folder = to_qt(cursor_->document().file().parent_path())},
               [this](const QString& file) { runner_->load(to_path(file)); });
}

void BalancePanel::ask_where_to_save() {
  auto* dialog =
      new QFileDialog(this, tr("Export the results"), to_qt(runner_->report()->file.parent_path()),
                      tr("A report with charts (*.html);;A row for each match (*.csv)"));
  dialog->setObjectName("balance_export_dialog");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix("html");
  dialog->selectFile(to_qt(runner_->report()->file.stem()));
  connect(dialog, &QFileDialog::filterSelected, dialog, [dialog](const QString& filter) {
    dialog->setDefaultSuffix(filter.contains("*.csv") ? "csv" : "html");
  });
  connect(dialog, &QFileDialog::fileSelected, this,
          [this](const QString& file) { runner_->save_as(to_path(file)); });
  dialog->open();
}

void BalancePanel::show_state() {
  const std::shared_ptr<const BalanceReport>& report = runner_->report();
  const bool is_running = runner_->is_running();
  form_->setEnabled(!is_running);
  load_->setEnabled(!is_running);
  run_->setVisible(!is_running);
  stop_->setVisible(is_running);
  progress_->setVisible(is_running);
  resume_->setVisible(!is_running && report && report->stored < report->due);
  for (QWidget* control : std::initializer_list<QWidget*>{match_, open_, save_}) {
    control->setEnabled(report != nullptr);
  }
  if (!is_running) {
    progress_->setValue(0);
    status_->setText(report ? to_qt(report->file.filename()) : QString());
  }
  if (report) {
    const std::int64_t last = report->due * report->shard.count;
    match_->setMaximum(
        static_cast<int>(std::clamp<std::int64_t>(last, 1, StudyRequest::most_matches)));
    view_->set_report(report);
    pages_->setCurrentIndex(1);
  }
}

}  // namespace elsewhen::ide
