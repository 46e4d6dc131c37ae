#include "mistake_notice.h"

#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QVBoxLayout>

#include "ide/controls.h"
#include "ide/text.h"
#include "ide/theme.h"
#include "ide/viewing.h"

namespace elsewhen::ide {
namespace {

using Stance = Reviews::Focus::Stance;

/// The notation of the move that the cursor's branch has in the mistake's place. Empty if none yet.
QString move_in_place_of(const Cursor& cursor, const MoveReview& mistake) {
  const std::vector<Move> moves =
      cursor.document().moves(cursor.moment().branch, mistake.moment.turn);
  return mistake.number <= moves.size() && moves[mistake.number - 1].player == mistake.player
             ? to_qt(moves[mistake.number - 1].notation)
             : QString();
}

}  // namespace

MistakeNotice::MistakeNotice(Cursor& cursor) : cursor_(&cursor), verdict_(plain_label()) {
  setObjectName("mistake_card");
  verdict_->setObjectName("verdict");
  verdict_->setWordWrap(true);
  auto* buttons = new QHBoxLayout;
  buttons->setSpacing(6);
  const auto add = [&](const char* name, const QString& text, const QString& tip,
                       void (Reviews::*command)()) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::TabFocus);
    button->setMinimumWidth(40);
    connect(button, &QPushButton::clicked, &cursor.reviews(), command);
    buttons->addWidget(button);
    return button;
  };
  better_ = add("better_line", tr("Better line"), tr("Step into the better line (L)"),
                &Reviews::enter_better_line);
  answer_ = add("show_answer", tr("Show the answer"), tr("Name the move that the review found"),
                &Reviews::show_answer);
  back_ = add("back_to_mistake", tr("Back"), tr("Go back to the move that was played"),
              &Reviews::return_to_mistake);
  retry_ = add("retry", tr("Retry this mistake"),
               tr("Play from just before it against a bot, with the answer hidden (R)"),
               &Reviews::retry);
  buttons->addStretch();
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(11, 7, 7, 7);
  column->setSpacing(5);
  column->addWidget(verdict_);
  column->addLayout(buttons);

  connect(&cursor, &Cursor::moment_changed, this, &MistakeNotice::refresh);
  connect(&cursor, &Cursor::frame_changed, this, &MistakeNotice::refresh);
  connect(&cursor.reviews(), &Reviews::changed, this, &MistakeNotice::refresh);
  refresh();
}

QString MistakeNotice::words_for(const Reviews::Focus& focus) const {
  const MoveReview& mistake = focus.mistake;
  const Judgement judgement = mistake.judgement.value_or(Judgement());
  const QString player = viewer_title(*cursor_, mistake.player.value_or(EntityId()));
  const QString played = to_qt(mistake.notation);
  if (focus.stance == Stance::in_better_line) {
    return tr("The better line: %1 gives %2 a chance of %3, where %4 left %5.")
        .arg(to_qt(judgement.best), player, percent_of(judgement.best_chance), played,
             percent_of(judgement.chance));
  }
  if (focus.stance == Stance::at_mistake) {
    return cursor_->reviews().verdict_on(mistake);
  }
  const QString tried = move_in_place_of(*cursor_, mistake);
  if (!tried.isEmpty() && cursor_->reviews().is_answer(tried.toStdString())) {
    return tr("Well found: %1 is the review's move too. Play on.").arg(tried);
  }
  if (!judgement.best.empty()) {
    return cursor_->reviews().verdict_on(mistake);
  }
  return tried.isEmpty() ? tr("Find a better move for %1 than %2.").arg(player, played)
                         : tr("The review found another move than %1. Play on, or step back and "
                              "try again.")
                               .arg(tried);
}

void MistakeNotice::refresh() {
  const std::optional<Reviews::Focus> focus = cursor_->reviews().focus();
  setHidden(!focus);
  if (!focus) {
    verdict_->clear();
    return;
  }
  const Judgement judgement = focus->mistake.judgement.value_or(Judgement());
  verdict_->setText(words_for(*focus));
  better_->setVisible(judgement.better_line && focus->stance != Stance::in_better_line &&
                      !cursor_->reviews().conceals(*judgement.better_line));
  answer_->setVisible(judgement.best.empty());
  back_->setVisible(focus->stance != Stance::at_mistake);
  retry_->setVisible(focus->stance != Stance::retrying && !cursor_->document().is_read_only());
  warns_ = focus->stance == Stance::at_mistake;
  update();
}

void MistakeNotice::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = theme_of(palette());
  QColor colour = warns_ ? theme.bad : theme.accent;
  QPainter painter(this);
  painter.fillRect(0, 0, width(), 1, theme.line);
  painter.fillRect(0, 0, 3, height(), colour);
  colour.setAlpha(24);
  painter.fillRect(rect(), colour);
}

}  // namespace elsewhen::ide
