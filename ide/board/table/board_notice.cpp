#include "board_notice.h"

#include <algorithm>

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "ide/controls.h"

#include "moves/playability.h"
#include "question_view.h"
#include "words/entity_text.h"

namespace elsewhen::ide {

BoardNotice::BoardNotice(Cursor& cursor, QuestionView& question, QWidget& parent)
    : QFrame(&parent),
      cursor_(&cursor),
      question_(&question),
      text_(plain_label()),
      answer_(new QPushButton(tr("Back to the question"))),
      present_(new QPushButton(tr("Go to the present"))),
      fork_(new QPushButton(tr("Fork here"))) {
  setObjectName("board_notice");
  setProperty("role", "notice");
  text_->setObjectName("notice_text");
  text_->setWordWrap(true);
  answer_->setObjectName("back_to_question");
  answer_->setProperty("role", "primary");
  present_->setObjectName("to_present");
  fork_->setObjectName("fork_here");
  fork_->setToolTip(tr("For designers: make a branch from here, on which play can go on"));
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(12, 5, 6, 5);
  row->addWidget(text_, 1);
  for (QPushButton* button : {answer_, present_, fork_}) {
    button->setFocusPolicy(Qt::TabFocus);
    row->addWidget(button);
  }
  hide();
  connect(&question, &QuestionView::changed, this, &BoardNotice::refresh);
  connect(answer_, &QPushButton::clicked, this, [this] { question_->put_aside(false); });
  connect(present_, &QPushButton::clicked, this, [this] {
    cursor_->go(cursor_->document().branch(cursor_->moment().branch).tip_moment());
  });
  connect(fork_, &QPushButton::clicked, this, [this] {
    cursor_->act(tr("Forking"),
                 [](Match& match, const Moment& at, const Watch&) { return match.fork(at, ""); });
  });
}

void BoardNotice::refresh() {
  const std::optional<Offer>& offer = cursor_->offer();
  // While the offer is being worked out it stays as it is, so that it does not flicker.
  if (!offer) {
    return;
  }
  const bool is_limited =
      offer->player && !offer->why_not.empty() && why_frozen(*cursor_).isEmpty();
  QString text;
  if (is_limited) {
    text = why_unplayable(*cursor_);
  } else if (offer->question && (!offer->may_decide || question_->is_aside())) {
    text =
        tr("%1 is being asked something.").arg(name_of(*cursor_->frame(), offer->question->player));
  }
  text_->setText(text);
  answer_->setVisible(question_->is_aside());
  present_->setVisible(is_limited);
  fork_->setVisible(is_limited && !cursor_->document().is_read_only());
  setVisible(!text.isEmpty());
  follow_parent();
}

void BoardNotice::follow_parent() {
  const QSize room = parentWidget()->size();
  const int wide = room.width() - 6;
  const int high = std::max(heightForWidth(wide), minimumSizeHint().height());
  setGeometry(3, room.height() - high - 2, wide, high);
  raise();
}

}  // namespace elsewhen::ide
