#include "why_view.h"

#include <QAbstractButton>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QScrollArea>
#include <QToolButton>
#include <QVBoxLayout>

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/theme.h"

#include "paragraph.h"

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
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
      click();
    } else {
      QAbstractButton::keyPressEvent(event);
    }
  }

private:
  QStringList lines(int width) const { return wrap(words_, font(), width, 3); }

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
      question_(wrapping_label({}, "heading")),
      scroller_(new QScrollArea) {
  setObjectName("why");
  QToolButton* close = tool_button(icons::close(), {}, tr("Close the answer"));
  close->setObjectName("why_close");
  close->setIconSize({12, 12});
  connect(close, &QToolButton::clicked, this, &QWidget::hide);
  auto* bar = new Bar;
  bar->layout()->setContentsMargins(8, 1, 4, 2);
  bar->add(question_, 1);
  bar->add(close);
  bar_ = bar;
  scroller_->setWidgetResizable(true);
  scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller_->setFocusPolicy(Qt::NoFocus);
  scroller_->setMinimumHeight(1);

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(bar);
  column->addWidget(scroller_, 1);
  hide();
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
    const bool is_verdict = std::string_view(line.name) == "why_reason";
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
    grid->addWidget(words, row++, is_verdict ? 0 : 1, 1, is_verdict ? 2 : 1);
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
