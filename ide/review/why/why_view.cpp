#include "why_view.h"

#include <QAbstractButton>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QScrollArea>
#include <QToolButton>
#include <QVBoxLayout>

#include "elsewhen/error.h"

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/line_wrap.h"
#include "ide/theme.h"
#include "ide/viewing.h"

#include "selected_entity.h"
#include "why.h"
#include "why_not.h"

namespace elsewhen::ide {
namespace {

/// A link whose words wrap, and show as typed.
class LinkButton final : public QAbstractButton {
public:
  explicit LinkButton(const QString& words) : words_(words) {
    setText(without_mnemonics(words));
    setToolTip(as_typed(words));
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setProperty("keeps_keys", true);
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
  }

  QSize sizeHint() const override { return {40, fontMetrics().height()}; }
  int heightForWidth(int width) const override {
    return static_cast<int>(lines(width).size()) * fontMetrics().height();
  }

protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    QFont shown = font();
    shown.setUnderline(underMouse() || hasFocus());
    painter.setFont(shown);
    painter.setPen(theme_of(palette()).accent);
    int baseline = fontMetrics().ascent();
    for (const QString& line : lines(width())) {
      painter.drawText(0, baseline, line);
      baseline += fontMetrics().height();
    }
  }

  void keyPressEvent(QKeyEvent* event) override {
    if (is_return(event->key())) {
      click();
    } else {
      QAbstractButton::keyPressEvent(event);
    }
  }

private:
  QStringList lines(int width) const {
    constexpr int most_lines = 3;
    return wrap_lines(words_, font(), width, most_lines);
  }

  QString words_;
};

QLabel* wrapping_label(const QString& text, const char* role) {
  QLabel* label = plain_label(text, role);
  label->setWordWrap(true);
  label->setMinimumWidth(1);
  return label;
}

}  // namespace

WhyView::WhyView(Cursor& cursor, QWidget* parent)
    : QWidget(parent),
      cursor_(&cursor),
      bar_(new Bar),
      question_(wrapping_label({}, "heading")),
      scroller_(new QScrollArea) {
  setObjectName("why");
  QToolButton* close = tool_button(icons::close(), {}, tr("Close the answer"));
  close->setObjectName("why_close");
  close->setIconSize({12, 12});
  connect(close, &QToolButton::clicked, this, &QWidget::hide);
  bar_->layout()->setContentsMargins(8, 1, 4, 2);
  bar_->add(question_, 1);
  bar_->add(close);
  scroller_->setWidgetResizable(true);
  scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller_->setFocusPolicy(Qt::NoFocus);
  scroller_->setMinimumHeight(1);

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(bar_);
  column->addWidget(scroller_, 1);
  hide();

  connect(&cursor, &Cursor::why_wanted, this, &WhyView::ask_why);
  connect(&cursor, &Cursor::why_not_wanted, this, &WhyView::ask_why_not);
  connect(&cursor, &Cursor::viewer_changed, this, &QWidget::hide);
  connect(&cursor, &Cursor::selection_changed, this, [this] {
    if (selected_entity(*cursor_) != answered_for_) {
      hide();
    }
  });
}

void WhyView::ask_why(const EntityId& entity, Key key) {
  const FramePointer& frame = cursor_->frame();
  if (!frame) {
    return;
  }
  if (key.empty() && entity == world_entity) {
    Q_EMIT cursor_->said(tr("Select a stat in the inspector, then ask why."));
    return;
  }
  // Of an entity as a whole one asks why it is where it is, or else why it came or went.
  if (key.empty()) {
    key = frame->world->get(entity, keys::location).is_nil() ? keys::kind : keys::location;
  }
  ask(entity, [at = cursor_->moment(), stat = StatName{entity, key}, game = frame->game,
               viewer = cursor_->viewer()](Match& match) {
    return viewer ? answer_why_as(match, at, stat, *game, *viewer)
                  : answer_why(match, at, stat, *game);
  });
}

void WhyView::ask_why_not(const Text& rule) {
  const FramePointer& frame = cursor_->frame();
  if (!frame) {
    return;
  }
  if (cursor_->viewer()) {
    Q_EMIT cursor_->said(view_lock(*cursor_));
    return;
  }
  const EntityId entity = selected_entity(*cursor_);
  const EntityId subject = entity == rule_entity(rule) ? world_entity : entity;
  ask(entity, [at = cursor_->moment(), rule, subject, game = frame->game](Match& match) {
    return answer_why_not(match, at, rule, subject, *game);
  });
}

void WhyView::ask(const EntityId& entity, std::function<Answer(Match&)> question) {
  cursor_->document().read(
      this, "why",
      [this, entity, viewer = cursor_->viewer(), question = std::move(question)](Match& match) {
        return [this, entity, viewer, answer = question(match)] {
          if (viewer != cursor_->viewer()) {
            return;
          }
          answered_for_ = entity;
          if (answer.arrive) {
            answer.arrive(*cursor_);
          }
          show_answer(answer);
        };
      },
      [this, at = cursor_->moment()](const std::exception& failure) {
        const auto* error = dynamic_cast<const Error*>(&failure);
        if (error != nullptr &&
            (error->kind() == ErrorKind::bad_request || error->kind() == ErrorKind::stopped)) {
          Q_EMIT cursor_->said(QString::fromUtf8(failure.what()));
        } else {
          cursor_->document().problems().add(problem_from(failure, at));
        }
      });
}

void WhyView::show_answer(const Answer& answer) {
  question_->setText(answer.question);
  plain_text_ = answer.question;
  auto* sheet = new QWidget;
  sheet->setBackgroundRole(QPalette::Base);
  auto* grid = new QGridLayout(sheet);
  grid->setContentsMargins(8, 4, 6, 4);
  grid->setHorizontalSpacing(8);
  grid->setVerticalSpacing(2);
  grid->setColumnStretch(1, 1);
  int row = 0;
  for (const Answer::Line& line : answer.lines) {
    QWidget* words = nullptr;
    if (line.action) {
      auto* link = new LinkButton(line.text);
      connect(link, &QAbstractButton::clicked, this,
              [this, action = line.action] { action(*cursor_); });
      grid->addWidget(plain_label(line.caption, "muted"), row, 0, Qt::AlignTop);
      words = link;
    } else {
      words = wrapping_label(line.text, nullptr);
    }
    words->setObjectName(line.name);
    grid->addWidget(words, row++, line.is_reason ? 0 : 1, 1, line.is_reason ? 2 : 1);
    plain_text_ += '\n' + (line.caption.isEmpty() ? line.text : line.caption + ": " + line.text);
  }
  grid->setRowStretch(row, 1);
  scroller_->setWidget(sheet);
  show();
  fit();
}

void WhyView::limit_height(int height) {
  tallest_ = height;
  fit();
}

void WhyView::fit() {
  if (const QWidget* sheet = scroller_->widget()) {
    const int width = parentWidget()->width();
    setFixedHeight(std::min(tallest_, bar_->heightForWidth(width) + sheet->heightForWidth(width)));
  }
}

}  // namespace elsewhen::ide
