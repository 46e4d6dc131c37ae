#include "card_back.h"

#include <algorithm>

#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

#include "ide/colours.h"
#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/text.h"

#include "card_faces.h"
#include "editor/code_editor.h"
#include "files/card_code.h"

namespace elsewhen::ide {
namespace {

constexpr int border = 6;

}  // namespace

CardBack::CardBack(Cursor& cursor, CardFaces& faces, QWidget& table)
    : QWidget(&table),
      faces_(&faces),
      back_(new QWidget(this)),
      place_(plain_label({}, "muted")),
      source_(new QPushButton(tr("Go to the code"))),
      code_(new CodeEditor("card_code")) {
  setObjectName("card_back");
  setAttribute(Qt::WA_NoMousePropagation);
  setContextMenuPolicy(Qt::PreventContextMenu);
  code_->make_excerpt();
  place_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  source_->setObjectName("open_source");
  source_->setProperty("role", "primary");
  source_->setToolTip(tr("Show this line in the code editor"));
  source_->setAutoDefault(true);
  connect(source_, &QPushButton::clicked, this, [this, &cursor] {
    put_down();
    show_source(cursor, card_.source);
  });
  QToolButton* close = tool_button(icons::close(), {}, tr("Flip it back (Esc)"));
  close->setObjectName("flip_back");
  connect(close, &QToolButton::clicked, this, &CardBack::put_down);

  auto* bar = new Bar;
  bar->add(place_, 1);
  bar->add(source_);
  bar->add(close);
  auto* column = new QVBoxLayout(back_);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addWidget(bar);
  column->addWidget(code_, 1);
}

void CardBack::open(const GameInfo& game, const Card& card, const Text& use) {
  card_ = card;
  card_.name = use;
  place_->setText(to_qt(card.source));
  source_->setEnabled(!card.source.empty());
  code_->open({}, declaration_of(card, game.source));
  show();
  raise();
  if (card.source.empty()) {
    code_->setFocus();
  } else {
    source_->setFocus();
  }
}

void CardBack::put_down() {
  parentWidget()->setFocus();
  hide();
}

void CardBack::resizeEvent(QResizeEvent* /*event*/) {
  constexpr int gap = 12;
  const int tall = std::clamp(std::min(height() - 2 * gap, width() * 3 / 8), 60, 400);
  const QSize face = card_size.scaled(tall, tall, Qt::KeepAspectRatio);
  const int wide = std::min(width() - face.width() - 3 * gap, 820);
  face_ = {QPoint((width() - face.width() - gap - wide) / 2, (height() - tall) / 2), face};
  const int high = std::min(height() - 2 * gap, tall * 4 / 3);
  back_->setGeometry(QRect(face_.right() + gap, (height() - high) / 2, wide, high)
                         .adjusted(border, border, -border, -border));
}

void CardBack::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = theme_of(palette());
  QPainter painter(this);
  const QColor veil = with_alpha(theme.window, 232);
  painter.fillRect(rect(), veil);
  painter.drawPixmap(face_.topLeft(), faces_->face(card_.kind, card_.name, face_.size()));
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(faces_->colour(card_.kind, card_.name));
  painter.drawRoundedRect(back_->geometry().adjusted(-border, -border, border, border), 12, 12);
}

void CardBack::mousePressEvent(QMouseEvent* event) {
  if (!back_->geometry().contains(event->pos())) {
    put_down();
  }
}

void CardBack::keyPressEvent(QKeyEvent* event) {
  // No key may reach the table, which is hidden beneath.
  if (event->key() == Qt::Key_Escape) {
    put_down();
  }
}

}  // namespace elsewhen::ide
