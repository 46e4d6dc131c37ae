#include "ide/advantage_panel.h"

#include <algorithm>
#include <tuple>

#include <QComboBox>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>
#include <QVBoxLayout>

#include "elsewhen/standings.h"

#include "ide/advantage_view.h"
#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/reviews.h"

namespace elsewhen::ide {

AdvantagePanel::AdvantagePanel(Cursor& cursor, QWidget* parent)
    : QWidget(parent),
      cursor_(&cursor),
      start_(tool_button(icons::search(), tr("Review"), {})),
      effort_(new QComboBox),
      progress_(new QProgressBar),
      summary_(plain_label({}, "muted")),
      previous_(tool_button(icons::previous(), {}, tr("Previous mistake (Shift+B)"))),
      next_(tool_button(icons::next(), {}, tr("Next mistake (B)"))) {
  setObjectName("advantage_panel");
  start_->setObjectName("start_review");
  effort_->setObjectName("review_effort");
  effort_->setAccessibleName(tr("Effort"));
  effort_->setToolTip(tr("How long to think about each position"));
  effort_->setFocusPolicy(Qt::TabFocus);
  effort_->addItem(tr("Usual effort"));
  for (const int seconds : {1, 5, 30}) {
    effort_->addItem(tr("%1 s a move").arg(seconds), seconds);
  }
  progress_->setFixedWidth(110);
  progress_->setTextVisible(false);
  summary_->setObjectName("review_summary");
  summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  previous_->setObjectName("previous_mistake");
  next_->setObjectName("next_mistake");

  auto* bar = new Bar;
  bar->add(start_);
  bar->add(effort_);
  bar->add(progress_);
  summary_->setIndent(4);
  bar->add(summary_, 1);
  bar->add(previous_);
  bar->add(next_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(bar);
  column->addWidget(new AdvantageView(cursor), 1);

  Reviews& reviews = cursor.reviews();
  connect(start_, &QToolButton::clicked, this, &AdvantagePanel::start_or_stop);
  connect(previous_, &QToolButton::clicked, this, [&reviews] { reviews.go_to_mistake(Way::back); });
  connect(next_, &QToolButton::clicked, this, [&reviews] { reviews.go_to_mistake(Way::on); });
  connect(&reviews, &Reviews::changed, this, &AdvantagePanel::refresh);
  connect(&reviews.run(), &ReviewRun::changed, this, &AdvantagePanel::refresh);
  connect(&cursor, &Cursor::frame_changed, this, &AdvantagePanel::refresh);
  refresh();
}

void AdvantagePanel::start_or_stop() {
  Reviews& reviews = cursor_->reviews();
  if (reviews.run().is_running()) {
    reviews.run().stop();
  } else if (const QVariant seconds = effort_->currentData(); seconds.isValid()) {
    reviews.start(seconds.toDouble());
  } else {
    reviews.start();
  }
}

QString AdvantagePanel::summary() const {
  const Reviews& reviews = cursor_->reviews();
  if (const ReviewRun& run = reviews.run(); run.is_running()) {
    return run.moves_left() == 0 ? tr("Reviewing…")
                                 : tr("Reviewing move %1 of %2…")
                                       .arg(run.moves_done() + 1)
                                       .arg(run.moves_done() + run.moves_left());
  }
  QStringList parts;
  for (const auto& [grade, one, many] :
       {std::tuple(Grade::blunder, tr("1 blunder"), tr("%1 blunders")),
        std::tuple(Grade::mistake, tr("1 mistake"), tr("%1 mistakes")),
        std::tuple(Grade::inaccuracy, tr("1 inaccuracy"), tr("%1 inaccuracies"))}) {
    const auto count = std::ranges::count(reviews.of_line(), grade, [](const MoveReview& review) {
      return review.judgement ? review.judgement->grade : Grade::best;
    });
    if (count > 0) {
      parts << (count == 1 ? one : many.arg(count));
    }
  }
  return parts.isEmpty() && !reviews.of_line().empty() ? tr("No mistakes found") : parts.join(", ");
}

void AdvantagePanel::refresh() {
  const Reviews& reviews = cursor_->reviews();
  const ReviewRun& run = reviews.run();
  const FramePointer& frame = cursor_->frame();
  const bool can_start = frame && frame->game->playable && !players_of(*frame->world).empty() &&
                         !cursor_->document().is_read_only();
  const QString verb = run.is_running() ? tr("Stop") : tr("Review");
  if (start_->text() != verb || start_->toolTip().isEmpty()) {
    start_->setText(verb);
    start_->setAccessibleName(verb);
    start_->setIcon(run.is_running() ? icons::stop() : icons::search());
    start_->setToolTip(run.is_running()
                           ? tr("Stop the review, and keep what it has found")
                           : tr("Find the winning chances and mistakes of this line (Ctrl+R)"));
  }
  start_->setEnabled(can_start || run.is_running());
  effort_->setEnabled(can_start);
  effort_->setHidden(run.is_running());
  progress_->setHidden(!run.is_running());
  progress_->setRange(0, static_cast<int>(run.moves_done() + run.moves_left()));
  progress_->setValue(static_cast<int>(run.moves_done()));
  summary_->setText(summary());
  const bool has_mistakes = std::ranges::any_of(reviews.of_line(), &MoveReview::is_mistake);
  previous_->setEnabled(has_mistakes);
  next_->setEnabled(has_mistakes);
}

}  // namespace elsewhen::ide
