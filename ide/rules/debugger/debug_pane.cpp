#include "debug_pane.h"

#include <QHeaderView>
#include <QLabel>
#include <QSplitter>
#include <QTimer>
#include <QToolButton>
#include <QVBoxLayout>

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/text.h"

#include "variable_tree.h"

namespace elsewhen::ide {
namespace {

using Step = Debugger::Step;

QString title_of(const StackFrame& frame) {
  return to_qt(frame.function.empty() ? frame.card : frame.function);
}

QString heading_of(const Pause& pause) {
  const StackFrame& frame = pause.stack.front();
  QString who = to_qt(frame.card);
  if (who.isEmpty()) {
    who = QObject::tr("bot %1").arg(to_qt(pause.stack.back().file).section('/', -1));
  }
  const QString words = pause.reason == Pause::Reason::failure ? QObject::tr("Failed in %1")
                                                               : QObject::tr("Paused in %1");
  return pause.turn
             ? QObject::tr("%1, turn %2").arg(words.arg(who), QString::number(pause.turn->number))
             : words.arg(who);
}

}  // namespace

DebugPane::DebugPane(Cursor& cursor)
    : cursor_(&cursor),
      debugging_(&Debugging::of(cursor.document())),
      heading_(plain_label({}, "heading")),
      failure_(plain_label({}, "refusal")),
      stack_(new DebugTree("debug_stack", {tr("Stack"), tr("Line")})),
      variables_(new VariableTree(*debugging_)) {
  setObjectName("debug_pane");
  failure_->setObjectName("debug_failure");
  failure_->setWordWrap(true);
  failure_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  stack_->setRootIsDecorated(false);
  stack_->header()->setStretchLastSection(false);
  stack_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  stack_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);

  auto* across = new QSplitter;
  across->setChildrenCollapsible(false);
  across->addWidget(stack_);
  across->addWidget(variables_);
  across->setSizes({4200, 5800});
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(build_bar());
  column->addWidget(failure_);
  column->addWidget(across, 1);
  failure_->hide();

  connect(stack_, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
    if (item != nullptr) {
      choose_frame(static_cast<std::size_t>(stack_->indexOfTopLevelItem(item)));
    }
  });
  // The frame that is chosen already leads back to its line too.
  connect(stack_, &QTreeWidget::itemClicked, this, &DebugPane::frame_chosen);
  connect(debugging_, &Debugging::changed, this, &DebugPane::follow_state);
  connect(debugging_, &Debugging::paused, this, &DebugPane::show_pause);
  hide();
  // A second window may open in the middle of a pause.
  QTimer::singleShot(0, this, [this] {
    follow_state();
    show_pause();
  });
}

QWidget* DebugPane::build_bar() {
  auto* bar = new Bar;
  const auto add_step = [&](const char* name, const QIcon& icon, const QString& text,
                            const QString& tooltip, Step step) {
    QToolButton* button = tool_button(icon, text, tooltip);
    button->setObjectName(name);
    connect(button, &QToolButton::clicked, this, [this, step] { debugging_->resume(step); });
    needing_a_pause_.push_back(button);
    bar->add(button);
  };
  constexpr const char* dot = "M10.5 19A1.5 1.5 0 1 0 13.5 19A1.5 1.5 0 1 0 10.5 19";
  add_step("debug_continue", icons::play(), tr("Continue"), tr("Go on to the next breakpoint (F5)"),
           Step::none);
  add_step("debug_over", icons::step(), {}, tr("Step over (F10)"), Step::over);
  add_step("debug_into", line_icon("M12 3V13M7.5 9L12 13.5L16.5 9", dot), {}, tr("Step into (F11)"),
           Step::into);
  add_step("debug_out", line_icon("M12 14V4M7.5 8L12 3.5L16.5 8", dot), {},
           tr("Step out (Shift+F11)"), Step::out);
  QToolButton* stop =
      tool_button(icons::stop(), {}, tr("Stop, and record nothing of this move (Shift+F5)"));
  stop->setObjectName("debug_stop");
  connect(stop, &QToolButton::clicked, this, [this] { cursor_->document().stop(); });
  bar->add(stop);
  heading_->setObjectName("debug_heading");
  heading_->setIndent(8);
  heading_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  bar->add(heading_, 1);
  return bar;
}

const StackFrame* DebugPane::frame() const {
  const std::optional<Pause>& pause = debugging_->pause();
  return pause && frame_ < pause->stack.size() ? &pause->stack[frame_] : nullptr;
}

void DebugPane::follow_state() {
  const bool is_paused = debugging_->pause().has_value();
  for (QWidget* button : needing_a_pause_) {
    button->setEnabled(is_paused);
  }
  setVisible(debugging_->is_active());
  if (is_paused) {
    return;
  }
  // A step is over in a blink, and would only make the lists flicker.
  QTimer::singleShot(std::chrono::milliseconds(isHidden() ? 0 : 200), this, [this] {
    if (!debugging_->pause()) {
      heading_->setText(tr("Running…"));
      failure_->hide();
      stack_->clear();
      variables_->clear();
    }
  });
}

void DebugPane::show_pause() {
  const std::optional<Pause>& pause = debugging_->pause();
  if (!pause) {
    return;
  }
  heading_->setText(heading_of(*pause));
  heading_->setToolTip(as_typed(heading_->text()));
  constexpr qsizetype longest = 400;
  failure_->setText(to_qt(pause->failure).left(longest));
  failure_->setVisible(pause->reason == Pause::Reason::failure);
  {
    const QSignalBlocker quiet(stack_);
    stack_->clear();
    for (const StackFrame& each : pause->stack) {
      const QString place = QString("%1:%2").arg(to_qt(each.file), QString::number(each.line));
      auto* row = new QTreeWidgetItem(stack_, {title_of(each), place.section('/', -1)});
      const bool is_in_card = !each.function.empty() && !each.card.empty();
      row->setToolTip(0, as_typed(is_in_card ? tr("%1, for %2").arg(row->text(0), to_qt(each.card))
                                             : row->text(0)));
      row->setToolTip(1, as_typed(place));
    }
    stack_->setCurrentItem(stack_->topLevelItem(0));
  }
  choose_frame(0);
}

void DebugPane::choose_frame(std::size_t frame) {
  frame_ = frame;
  variables_->show_frame(frame);
  Q_EMIT frame_chosen();
}

}  // namespace elsewhen::ide
