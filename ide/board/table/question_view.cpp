#include "question_view.h"

#include <algorithm>
#include <array>

#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QShortcut>
#include <QVBoxLayout>

#include "ide/controls.h"
#include "ide/discard.h"
#include "ide/text.h"

#include "moves/playability.h"
#include "paint/lettering.h"
#include "paint/pictures.h"
#include "words/entity_text.h"

namespace elsewhen::ide {
namespace {

constexpr int keyed_answers = 9;

/// It lies on a dark veil in either theme.
constexpr const char* style_sheet = R"(
QScrollArea, #page { background: transparent; }
#speech { background: #fffaf0; border-radius: 10px; }
#speaker { color: #9a4a00; font-size: 15px; font-weight: bold; }
#question_text { color: #1e2430; font-size: 15px; }
#put_aside { background: transparent; color: #565e6c; border-color: #c9c2b2; padding: 1px 8px; }
#put_aside:hover { border-color: #565e6c; }
)";

/// A large button whose text wraps.
class AnswerButton : public QAbstractButton {
public:
  static constexpr int side = 30;  ///< Of its icon.

  AnswerButton(int number, QString words, QPixmap icon)
      : number_(number), words_(std::move(words)), icon_(std::move(icon)) {
    setObjectName(QString("answer_%1").arg(number));
    setAccessibleName(words_);
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Minimum);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
  }

  int heightForWidth(int width) const override {
    const QRect line(0, 0, std::max(1, width - indent() - pad), 0);
    return std::max(
        lowest,
        QFontMetrics(large_font()).boundingRect(line, Qt::TextWordWrap, words_).height() + pad);
  }
  QSize sizeHint() const override { return {120, lowest}; }

protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(isEnabled() ? 1 : 0.6);
    const bool is_lit = isEnabled() && (underMouse() || hasFocus());
    painter.setPen(QPen(is_lit ? QColor(0xFFD54A) : QColor(0x7C8DB5), 1.5));
    painter.setBrush(is_lit ? QColor(0x3A5490) : QColor(0x28375C));
    painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 9, 9);
    painter.setFont(large_font());
    painter.setPen(Qt::white);
    painter.drawText(rect().adjusted(indent(), 0, -pad, 0),
                     int{Qt::AlignVCenter} | int{Qt::TextWordWrap}, words_);
    painter.drawPixmap(QRect(QPoint(lowest - 4, (height() - side) / 2), QSize(side, side)), icon_);
    if (number_ <= keyed_answers) {
      set_font(painter, 14, QFont::Bold);
      painter.setPen(QColor(0xFFD54A));
      painter.drawText(QRect(0, 0, lowest, height()), Qt::AlignCenter, QString::number(number_));
    }
  }

private:
  static constexpr int lowest = 38;
  static constexpr int pad = 14;

  int indent() const { return lowest + (icon_.isNull() ? 0 : side + 4); }
  QFont large_font() const {
    QFont large = font();
    large.setPixelSize(14);
    return large;
  }

  int number_;
  QString words_;
  QPixmap icon_;
};

QString words_for(const Frame& frame, const Value& value) {
  return value.is(ValueType::entity) ? name_of(frame, value.as_entity())
                                     : capitalised(to_qt(to_label(value)));
}

/// Of an entity, or of the type that a text names.
Appearance appearance_of(const Frame& frame, const Value& value, const EntityId& player) {
  const Look& look = frame.game->look;
  if (value.is(ValueType::entity)) {
    return look.appearance(*frame.world, value.as_entity());
  }
  if (value.is(ValueType::text)) {
    return look.portrait_of_type(*frame.world, value.as_text(), player)
        .value_or(Portrait())
        .appearance;
  }
  return {};
}

/// Its own picture, or else its speaker's.
Appearance illustration_of(const Frame& frame, const Question& question) {
  if (!question.picture.empty()) {
    return {.sprite = {SpriteLayer{question.picture}}};
  }
  return question.speaker.is(ValueType::entity)
             ? appearance_of(frame, question.speaker, question.player)
             : Appearance();
}

}  // namespace

/// A picture that takes the room which the words leave.
class Illustration : public QWidget {
public:
  explicit Illustration(Art& art) : art_(&art) {
    setObjectName("question_picture");
    setMinimumHeight(70);
  }

  void set(const Appearance& look) {
    look_ = look;
    setVisible(!look.sprite.empty());
    update();
  }

protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    const QSize fitted =
        art_->proportions(look_.sprite).scaled(size(), Qt::KeepAspectRatio).toSize();
    const QRect area(QPoint((width() - fitted.width()) / 2, (height() - fitted.height()) / 2),
                     fitted);
    QPainter painter(this);
    paint_rounded(painter, area, art_->picture(look_, fitted * devicePixelRatioF()), 10);
  }

private:
  Art* art_;
  Appearance look_;
};

QuestionView::QuestionView(Cursor& cursor, QWidget& parent)
    : QWidget(&parent),
      cursor_(&cursor),
      art_(cursor.document().problems()),
      scroll_(new QScrollArea(this)),
      page_(new QVBoxLayout),
      picture_(new Illustration(art_)),
      speaker_(plain_label()),
      text_(plain_label()),
      answers_(new QVBoxLayout) {
  setObjectName("question");
  setAccessibleName(tr("Question"));
  setStyleSheet(style_sheet);
  setFocusPolicy(Qt::ClickFocus);

  auto* words = new QVBoxLayout;
  answers_->setSpacing(4);
  words->setSpacing(7);
  words->addStretch(1);
  words->addWidget(make_speech());
  words->addLayout(answers_);
  words->addStretch(1);
  page_->setSpacing(10);
  page_->addStretch();
  page_->addWidget(picture_);
  page_->addLayout(words);
  page_->addStretch();
  auto* page = new QWidget;
  page->setObjectName("page");
  page->setLayout(page_);
  scroll_->setWidget(page);
  scroll_->setWidgetResizable(true);
  scroll_->setFocusPolicy(Qt::NoFocus);
  scroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroll_->viewport()->setAutoFillBackground(false);
  for (int number = 1; number <= keyed_answers; ++number) {
    auto* key = new QShortcut(QKeySequence(QString::number(number)), this);
    key->setAutoRepeat(false);
    connect(key, &QShortcut::activated, this,
            [this, number] { answer(static_cast<std::size_t>(number - 1)); });
  }
  hide();
}

QWidget* QuestionView::make_speech() {
  speaker_->setObjectName("speaker");
  text_->setObjectName("question_text");
  auto* speech = new QFrame;
  speech->setObjectName("speech");
  auto* lines = new QVBoxLayout(speech);
  lines->setContentsMargins(16, 10, 16, 12);
  lines->setSpacing(3);
  speaker_->setWordWrap(true);
  text_->setWordWrap(true);
  auto* aside = new QPushButton(tr("Look at the board"));
  aside->setObjectName("put_aside");
  aside->setToolTip(tr("Put the question aside for now (Esc)"));
  aside->setFocusPolicy(Qt::TabFocus);
  connect(aside, &QPushButton::clicked, this, [this] { put_aside(true); });

  auto* heading = new QHBoxLayout;
  heading->addWidget(speaker_, 1);
  heading->addWidget(aside);
  lines->addLayout(heading);
  lines->addWidget(text_);
  return speech;
}

void QuestionView::refresh() {
  const std::optional<Offer>& offer = cursor_->offer();
  notations_.clear();
  // One who steps through the effects that led to the question wants to see the board.
  const bool is_asked =
      offer && offer->question && offer->may_decide && cursor_->selection().effect == 0;
  is_aside_ = is_aside_ && is_asked;
  if (is_asked && !is_aside_) {
    Frame frame = *cursor_->frame();
    frame.world = offer.value().preview ? offer.value().preview : frame.world;
    show_question(frame, offer.value(), offer.value().question.value());
  }
  setVisible(is_asked && !is_aside_);
  // The board that it covers must not keep the keys.
  if (isVisible() && parentWidget()->isAncestorOf(window()->focusWidget())) {
    setFocus();
  }
  Q_EMIT changed();
}

void QuestionView::put_aside(bool aside) {
  is_aside_ = aside;
  refresh();
  if (isVisible()) {
    setFocus();
  }
}

void QuestionView::show_question(const Frame& frame, const Offer& offer, const Question& question) {
  art_.use(frame.game);
  picture_->set(illustration_of(frame, question));
  speaker_->setText(question.speaker.is_nil()
                        ? tr("A question for %1").arg(title_of(frame, question.player))
                        : words_for(frame, question.speaker));
  arrange();
  text_->setText(to_qt(question.text));
  text_->setVisible(!question.text.empty());
  show_answers(frame, offer, question);
}

void QuestionView::show_answers(const Frame& frame, const Offer& offer, const Question& question) {
  discard_contents(*answers_);
  const QString refusal = why_unplayable(*cursor_);
  const QSize icon = QSize(AnswerButton::side, AnswerButton::side) * devicePixelRatioF();
  for (const auto& [value, text] : question.choices) {
    const auto move = std::ranges::find(offer.moves, value,
                                        [](const LegalMove& each) { return each.decision.choice; });
    const std::size_t index = notations_.size();
    notations_.push_back(move != offer.moves.end() && refusal.isEmpty() ? move->notation : "");
    auto* button = new AnswerButton(
        static_cast<int>(index) + 1, text.empty() ? words_for(frame, value) : to_qt(text),
        art_.picture(appearance_of(frame, value, question.player), icon));
    button->setEnabled(!notations_.back().empty());
    button->setToolTip(as_typed(refusal));
    answers_->addWidget(button);
    connect(button, &QAbstractButton::clicked, this, [this, index] { answer(index); });
  }
}

void QuestionView::answer(std::size_t index) {
  if (index < notations_.size() && !notations_[index].empty() &&
      cursor_->document().doing().isEmpty() && cursor_->moment() == cursor_->frame()->moment) {
    cursor_->play(notations_[index]);
  }
}

void QuestionView::paintEvent(QPaintEvent* /*event*/) {
  QPainter(this).fillRect(rect(), QColor(14, 17, 28, picture_->isHidden() ? 165 : 236));
}

void QuestionView::resizeEvent(QResizeEvent* /*event*/) {
  arrange();
}

void QuestionView::arrange() {
  const bool is_low = !picture_->isHidden() && height() < 560 && width() > 1.25 * height();
  const int widest = is_low ? 1100 : 680;
  const int side = std::max(12, (width() - widest) / 2);
  page_->setDirection(is_low ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
  page_->setContentsMargins(side, 10, side, 10);
  for (int i = 0; const int share : is_low ? std::array{0, 2, 3, 0} : std::array{1, 100, 0, 1}) {
    page_->setStretch(i++, share);
  }
  picture_->setMaximumHeight(is_low ? QWIDGETSIZE_MAX : 425);
  scroll_->setGeometry(rect());
}

}  // namespace elsewhen::ide
