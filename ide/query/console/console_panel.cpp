#include "ide/console_panel.h"

#include <utility>

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/text.h"
#include "ide/theme.h"

#include "console_input.h"
#include "console_reader.h"
#include "transcript.h"

namespace elsewhen::ide {

using Kind = Transcript::Kind;

ConsolePanel::ConsolePanel(Cursor& cursor, QWidget* parent)
    : QWidget(parent),
      cursor_(&cursor),
      lane_(new Lane(this)),
      reader_(std::make_shared<ConsoleReader>(cursor.document().file())),
      transcript_(new Transcript),
      input_(new ConsoleInput),
      stop_(tool_button(icons::stop(), {}, tr("Stop the code that is running"))) {
  lay_out();
  connect(input_, &ConsoleInput::entered, this, [this](const QString& code) {
    waiting_ << code;
    run_next();
  });
  connect(&cursor.document(), &Document::printed, this,
          [this](const QString& line) { transcript_->add_later(Kind::print, line); });
  // Queued, as the last write's sequel, which may start another, comes after the signal.
  connect(&cursor.document(), &Document::activity_changed, this,
          &ConsolePanel::notice_dropped_edits, Qt::QueuedConnection);
  connect(&cursor, &Cursor::problem_wanted, this, [this](const Problem& problem) {
    if (problem.spot == Problem::Spot::console) {
      input_->set_code(problem.code);
      input_->setFocus();
    }
  });
}

ConsolePanel::~ConsolePanel() {
  reader_->set_stopped(true);
}

void ConsolePanel::lay_out() {
  QToolButton* run = tool_button(icons::play(), {}, tr("Run the code (Return)"));
  QToolButton* clear = tool_button(icons::remove(), {}, tr("Clear the answers"));
  transcript_->setObjectName("console_output");
  input_->setObjectName("console_input");
  run->setObjectName("run_console");
  stop_->setObjectName("stop_console");
  clear->setObjectName("clear_console");
  stop_->setEnabled(false);
  connect(run, &QToolButton::clicked, input_, &ConsoleInput::enter);
  connect(stop_, &QToolButton::clicked, this, &ConsolePanel::stop);
  connect(clear, &QToolButton::clicked, transcript_, &Transcript::forget);

  auto* rule = new QWidget;
  rule->setProperty("role", "bar");
  rule->setFixedHeight(1);
  QLabel* prompt = plain_label(">", "muted");
  prompt->setFont(code_font());
  prompt->setContentsMargins(0, 4, 0, 0);
  auto* entry = new QWidget;
  entry->setBackgroundRole(QPalette::Base);
  entry->setAutoFillBackground(true);
  auto* row = new QHBoxLayout(entry);
  row->setContentsMargins(4, 3, 6, 2);
  row->setSpacing(2);
  row->addWidget(prompt, 0, Qt::AlignTop);
  row->addWidget(input_, 1);
  for (QToolButton* button : {run, stop_, clear}) {
    row->addWidget(button, 0, Qt::AlignBottom);
  }
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(transcript_, 1);
  column->addWidget(rule);
  column->addWidget(entry);
  setFocusProxy(input_);
}

void ConsolePanel::run_next() {
  if (stage_ != Stage::idle || waiting_.empty()) {
    return;
  }
  const QString code = waiting_.takeFirst();
  transcript_->add(Kind::code, code);
  stage_ = Stage::reading;
  stop_->setEnabled(true);
  reader_->set_stopped(false);
  lane_->post(
      this,
      [this, reader = reader_, at = cursor_->moment(), code] {
        return [this, code, answer = reader->answer(at, code)] {
          if (answer.needs_writer) {
            record(code);
          } else {
            show_answer(answer);
            finish();
          }
        };
      },
      [this](const std::exception& failure) {
        show_answer({.problem = problem_from(failure)});
        finish();
      });
}

void ConsolePanel::record(const QString& code) {
  const Document& document = cursor_->document();
  if (document.is_read_only()) {
    show_answer({.problem = Problem{.text = tr("console: that would change the match. %1")
                                                .arg(document.read_only_reason()),
                                    .spot = Problem::Spot::console,
                                    .code = code}});
    finish();
    return;
  }
  const bool put_off = !document.doing().isEmpty();
  const auto answer = std::make_shared<ConsoleAnswer>();
  cursor_->act(
      tr("Editing"),
      [answer, code](Match& match, const Moment& at, const Watch& /*watch*/) {
        *answer = answer_console(match, at, code);
        return answer->reply.outcome.value_or(Outcome{.start = at, .end = at});
      },
      this,
      [this, answer, put_off](const Outcome& /*outcome*/) {
        show_answer(*answer);
        if (put_off) {
          --edits_put_off_;
        } else {
          finish();
        }
      });
  if (put_off) {
    ++edits_put_off_;
    transcript_->add(Kind::remark, tr("That is an edit, so it waits for the work in progress."));
    finish();
  } else {
    stage_ = Stage::writing;
  }
}

void ConsolePanel::show_answer(const ConsoleAnswer& answer) {
  for (const std::string& line : answer.reply.printed) {
    transcript_->add_later(Kind::print, to_qt(line));
  }
  QStringList results;
  for (const std::string& result : answer.reply.results) {
    results << to_qt(result);
  }
  if (!results.empty()) {
    transcript_->add(Kind::result, results.join(", "));
  }
  if (answer.problem) {
    transcript_->add(Kind::error, tr("Error: %1").arg(answer.problem->text));
    cursor_->document().problems().add(*answer.problem);
  } else if (answer.stopped) {
    transcript_->add(Kind::remark, tr("Stopped. Nothing was changed."));
  } else if (const std::optional<Outcome>& edit = answer.reply.outcome) {
    const QString text = edit->forked ? tr("Recorded as an edit on a new branch, at %1.")
                                      : tr("Recorded as an edit at %1.");
    transcript_->add(Kind::remark, text.arg(cursor_->document().name(edit->end)));
  } else if (results.empty() && answer.reply.printed.empty()) {
    transcript_->add(Kind::remark, tr("Nothing changed."));
  } else {
    transcript_->catch_up();
  }
}

void ConsolePanel::notice_dropped_edits() {
  if ((edits_put_off_ > 0 || stage_ == Stage::writing) && cursor_->document().doing().isEmpty()) {
    edits_put_off_ = 0;
    transcript_->add(Kind::error, tr("Error: the edit was not made, as other work failed."));
    if (stage_ == Stage::writing) {
      finish();
    }
  }
}

void ConsolePanel::finish() {
  stage_ = Stage::idle;
  stop_->setEnabled(false);
  run_next();
}

void ConsolePanel::stop() {
  waiting_.clear();
  reader_->set_stopped(true);
  if (stage_ == Stage::writing) {
    cursor_->document().stop();
  }
}

}  // namespace elsewhen::ide
