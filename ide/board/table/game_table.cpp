#include "game_table.h"

#include <algorithm>

#include <QPainter>
#include <QVBoxLayout>

#include "elsewhen/standings.h"

#include "ide/table_game.h"

#include "cards/close_up.h"
#include "cards/hand_view.h"
#include "cards/pile_view.h"
#include "map/board_map.h"
#include "moves/step_picker.h"
#include "prompt_bar.h"
#include "result_view.h"
#include "scoreboard.h"
#include "view/stage.h"

namespace elsewhen::ide {

GameTable::GameTable(Cursor& cursor, MovePicker& picker, BoardView& view, QWidget& panel)
    : QWidget(&panel),
      cursor_(&cursor),
      view_(&view),
      art_(cursor.document().problems()),
      scoreboard_(new Scoreboard(art_)),
      hand_(new HandView(picker.steps(), picker.step_tool(), view, art_)),
      result_(new ResultView),
      prompt_(new PromptBar(cursor, picker, view)),
      close_up_(new CloseUp(art_, panel)),
      piles_(new PileView(cursor, picker, view, art_, *close_up_)),
      banner_(new QWidget(&panel)) {
  setObjectName("game_table");
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(6, 5, 5, 3);
  column->setSpacing(4);
  column->addWidget(scoreboard_);
  column->addWidget(hand_, 1);
  column->addWidget(result_, 1);
  (new QVBoxLayout(banner_))->setContentsMargins(3, 2, 3, 2);
  banner_->hide();
  hide();
  prompt_->hide();
  connect(&picker.steps(), &StepPicker::changed, this, &GameTable::refresh);
  connect(&view, &BoardView::pointed_at_thing, this, &GameTable::show_piece);
  connect(hand_, &HandView::pointed_at, this, &GameTable::show_card);
}

QWidget* GameTable::prompt_bar() const {
  return prompt_;
}

void GameTable::refresh() {
  close_up_->put_away();
  const FramePointer& frame = view_->frame();
  if (!frame) {
    return;
  }
  const GameInfo& game = *frame->game;
  const std::size_t players = players_of(*frame->world).size();
  const bool has_prompt = players > 0 && (is_played_at_a_table(game) || frame->world->has_piles());
  const bool has_seats = has_prompt || players > 2 || (players > 0 && !game.figures.empty());
  const bool is_over = has_finished(*frame->world);
  const std::optional<Offer>& offer = cursor_->offer();
  art_.use(frame->game);
  piles_->refresh();
  prompt_->setVisible(has_prompt);
  // While the offer is being worked out these stay as they are, so that they do not flicker.
  if (has_seats && (offer || is_over || !game.playable)) {
    hand_->refresh();
    prompt_->refresh();
  }
  has_had_a_hand_ = has_had_a_hand_ || !hand_->is_empty();
  const BoardMap& map = view_->stage().map();
  const bool needs_width = map.has_rooms || (map.places.empty() && !piles_->is_empty());
  const bool in_banner = needs_width && !has_had_a_hand_ && !is_over;
  banner_->setVisible(has_seats && in_banner);
  setVisible(has_seats && !in_banner);
  if (!has_seats) {
    return;
  }
  seat_players(in_banner);
  fit_into(parentWidget()->size());
  scoreboard_->show_frame(*frame, offer ? offer->players : players_to_move(*frame->world));
  hand_->setVisible(!is_over);
  result_->setVisible(is_over);
  if (is_over) {
    result_->show_frame(*frame);
  }
}

void GameTable::seat_players(bool in_banner) {
  if (QWidget* home = in_banner ? banner_ : this; scoreboard_->parentWidget() != home) {
    qobject_cast<QBoxLayout*>(home->layout())->insertWidget(0, scoreboard_);
    scoreboard_->set_flat(in_banner);
    scoreboard_->show();
  }
}

void GameTable::fit_into(QSize panel) {
  constexpr int bars = 84;  // The height that the board does not get.
  constexpr int narrowest = 232;
  constexpr int widest = 600;
  constexpr double flattest = 10;
  const QSizeF board = view_->stage().map().bounds.size();
  const double shape =
      board.isEmpty() ? flattest : std::min(board.width() / board.height(), flattest);
  const int spare = panel.width() - qRound((panel.height() - bars) * shape);
  setFixedWidth(
      std::min({std::max({spare, narrowest, panel.width() / 4}), panel.width() / 2, widest}));
}

void GameTable::show_piece(const std::optional<EntityId>& thing) {
  if (std::exchange(pointed_at_, thing) == thing) {
    return;
  }
  close_up_->put_away();
  const FramePointer& frame = view_->frame();
  if (!thing || !frame) {
    return;
  }
  CardFace face{.portrait = frame->game->look.portrait(*frame->world, *thing),
                .y_up = frame->game->look.board().y_up};
  if (!face.portrait.text.empty() || face.portrait.shape) {
    close_up_->open(std::move(face), corner_for_close_up(*thing));
  }
}

QPoint GameTable::corner_for_close_up(const EntityId& thing) const {
  const int right = parentWidget()->width();
  if (!isHidden()) {
    const int beside = std::max(0, (width() - CloseUp::full_width) / 2);
    return {right - beside, y() + scoreboard_->geometry().bottom()};
  }
  // Without the column, it keeps to the side of the board that the piece is not on.
  const bool is_on_right = 2 * view_->position_of(thing).x() > view_->width();
  return {is_on_right ? 0 : right, view_->mapTo(parentWidget(), QPoint()).y()};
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
