#include "game_table.h"

#include <algorithm>

#include <QPainter>
#include <QTimer>
#include <QVBoxLayout>

#include "elsewhen/standings.h"

#include "ide/board_panel.h"

#include "hand_view.h"
#include "prompt_bar.h"
#include "result_view.h"
#include "scoreboard.h"
#include "stage.h"
#include "verdict_text.h"

namespace elsewhen::ide {

/// One card, large enough to read, with the reason under it if it cannot be played.
class CloseUp : public QWidget {
public:
  CloseUp(Art& art, QWidget& panel) : QWidget(&panel), art_(&art), delay_(new QTimer(this)) {
    setObjectName("close_up");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    delay_->setSingleShot(true);
    delay_->setInterval(300);
    connect(delay_, &QTimer::timeout, this, [this] {
      raise();
      show();
    });
    hide();
  }

  /// It keeps within its panel.
  void open(CardFace face, QPoint top_right) {
    refusal_ = std::exchange(face.refusal, {});
    face_ = std::move(face);
    resize(card_size + QSize(2 * margin, 2 * margin + (refusal_.isEmpty() ? 0 : note_height)));
    move(std::max(0, top_right.x() - width()),
         std::max(0, std::min(top_right.y(), parentWidget()->height() - height())));
    update();
    delay_->start();
  }

  void put_away() {
    delay_->stop();
    hide();
  }

protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0, 0, 0, 16));
    for (int inset = 0; inset < margin; ++inset) {
      painter.drawRoundedRect(rect().adjusted(inset, inset + 2, -inset, -inset), 12, 12);
    }
    const QRectF card(QPointF(margin, margin), card_size);
    if (!refusal_.isEmpty()) {
      const bool too_dear = std::ranges::any_of(face_.prices, &CardFace::Price::too_dear);
      const QRectF note(card.left(), card.bottom() - 14, card.width(), note_height + 14);
      painter.setBrush(too_dear ? too_dear_colour : QColor(0x23283A));
      painter.drawRoundedRect(note, 7, 7);
      painter.setPen(Qt::white);
      set_font(painter, 12);
      painter.drawText(note.adjusted(8, 14, -8, 0), int{Qt::AlignCenter} | int{Qt::TextWordWrap},
                       refusal_);
    }
    paint_card(painter, card, face_, *art_, theme_of(palette()));
  }

private:
  static constexpr QSize card_size{210, 280};
  static constexpr int margin = 7;
  static constexpr int note_height = 64;

  Art* art_;
  QTimer* delay_;
  CardFace face_;
  QString refusal_;
};

bool is_played_at_a_table(const GameInfo& game) {
  return !game.look.resources().empty() || !game.look.end_turn().empty() || game.clock ||
         std::ranges::any_of(game.moves,
                             [](const auto& move) { return !move.second.steps.empty(); });
}

GameTable::GameTable(Cursor& cursor, StepPicker& picker, StepTool& tool, BoardView& view,
                     QWidget& panel)
    : QWidget(&panel),
      cursor_(&cursor),
      picker_(&picker),
      view_(&view),
      art_(cursor.document().problems()),
      scoreboard_(new Scoreboard(art_)),
      hand_(new HandView(picker, tool, view, art_)),
      result_(new ResultView),
      prompt_(new PromptBar(cursor, picker, view)),
      close_up_(new CloseUp(art_, panel)) {
  setObjectName("game_table");
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(6, 5, 5, 3);
  column->setSpacing(4);
  column->addWidget(scoreboard_);
  column->addWidget(hand_, 1);
  column->addWidget(result_, 1);
  hide();
  prompt_->hide();
  connect(&picker, &StepPicker::changed, this, &GameTable::refresh);
  connect(&view, &BoardView::pointed_at_thing, this, &GameTable::show_piece);
  connect(hand_, &HandView::pointed_at, this, &GameTable::show_card);
}

QWidget* GameTable::prompt_bar() const {
  return prompt_;
}

void GameTable::refresh() {
  close_up_->put_away();
  const FramePointer& frame = view_->stage().frame();
  if (!frame) {
    return;
  }
  const GameInfo& game = *frame->game;
  const std::size_t players = players_of(*frame->world).size();
  const bool has_prompt = players > 0 && is_played_at_a_table(game);
  art_.use(frame->game);
  prompt_->setVisible(has_prompt);
  setVisible(has_prompt || players > 2 || (players > 0 && !game.figures.empty()));
  if (isHidden()) {
    return;
  }
  fit_into(parentWidget()->size());
  const bool is_over = has_finished(*frame->world);
  scoreboard_->show_frame(*frame);
  hand_->setVisible(!is_over);
  result_->setVisible(is_over);
  if (is_over) {
    result_->show_frame(*frame);
  }
  // While the offer is being worked out these stay as they are, so that they do not flicker.
  if (cursor_->offer() || is_over || !game.playable) {
    hand_->refresh();
    prompt_->refresh();
  }
}

void GameTable::fit_into(QSize panel) {
  constexpr int bars = 84;
  constexpr int narrowest = 232;
  const QSizeF board = view_->stage().map().bounds.size();
  const double shape = board.isEmpty() ? 1 : board.width() / board.height();
  const int spare = panel.width() - qRound((panel.height() - bars) * std::min(shape, 10.0));
  setFixedWidth(
      std::min({std::max({spare, narrowest, panel.width() / 4}), panel.width() / 2, 600}));
}

void GameTable::show_piece(const std::optional<EntityId>& thing) {
  if (std::exchange(pointed_at_, thing) == thing) {
    return;
  }
  close_up_->put_away();
  const FramePointer& frame = view_->stage().frame();
  if (!thing || !frame) {
    return;
  }
  CardFace face{.portrait = frame->game->look.portrait(*frame->world, *thing),
                .y_up = frame->game->look.board().y_up};
  if (!face.portrait.text.empty() || face.portrait.shape) {
    const int top = isHidden() ? view_->y() : y() + scoreboard_->geometry().bottom();
    close_up_->open(std::move(face),
                    {parentWidget()->width() - std::max(0, (width() - 224) / 2), top});
  }
}

void GameTable::show_card(const CardFace* face, const QWidget* card) {
  close_up_->put_away();
  if (face != nullptr) {
    close_up_->open(*face, {x() + 4, card->mapTo(parentWidget(), QPoint()).y() - 4});
  }
}

void GameTable::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const Theme& theme = theme_of(palette());
  painter.fillRect(rect(), theme.dark ? theme.window : theme.raised);
  painter.fillRect(0, 0, 1, height(), theme.line);
}

}  // namespace elsewhen::ide
