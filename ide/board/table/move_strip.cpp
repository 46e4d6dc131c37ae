#include "move_strip.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QPushButton>

#include "elsewhen/result_name.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

#include "ide/controls.h"
#include "ide/elided_label.h"
#include "ide/seats.h"
#include "ide/text.h"

#include "moves/move_picker.h"
#include "moves/playability.h"
#include "paint/player_colour.h"
#include "result_view.h"
#include "words/entity_text.h"
#include "words/verdict_text.h"

namespace elsewhen::ide {
namespace {

QString round_of(const World& world) {
  QString text;
  if (const Value& round = world.get(world_entity, "round"); !round.is_nil()) {
    text += QObject::tr("·  Round %1  ").arg(to_qt(to_label(round)));
  }
  if (const Value& phase = world.get(world_entity, "phase"); !phase.is_nil()) {
    text += "·  " + capitalised(to_qt(to_label(phase))).replace('_', ' ');
  }
  return text.trimmed();
}

}  // namespace

MoveStrip::MoveStrip(Cursor& cursor, MovePicker& picker)
    : cursor_(&cursor),
      picker_(&picker),
      colour_(new QLabel),
      status_(new ElidedLabel("to_move", "heading")),
      round_(new ElidedLabel("round")),
      pointed_(new ElidedLabel("pointed_at", "muted")),
      list_(new QComboBox),
      typed_(new QLineEdit) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(2, 0, 0, 0);
  row->setSpacing(6);
  row->addWidget(colour_);
  row->addWidget(status_);
  row->addWidget(round_);
  pointed_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  row->addWidget(pointed_, 1);
  add_move_buttons(*row);
  add_move_list(*row);
  add_typed_move(*row);
  connect(&cursor.seats(), &Seats::thinker_changed, this, [this] {
    if (isVisible() && cursor_->frame()) {
      show_status(picker_->frame());
    }
  });
}

void MoveStrip::add_move_buttons(QLayout& row) {
  for (std::size_t i = 0; i < buttons_.size(); ++i) {
    auto* button = new QPushButton;
    buttons_.at(i) = button;
    button->setObjectName(QString("move_%1").arg(i + 1));
    button->setFocusPolicy(Qt::TabFocus);
    button->setMinimumWidth(24);
    row.addWidget(button);
    button->hide();
    connect(button, &QPushButton::clicked, this, [this, i] {
      cursor_->play(notations_.value(static_cast<qsizetype>(i)).toStdString());
    });
  }
}

void MoveStrip::add_move_list(QLayout& row) {
  list_->setObjectName("move_list");
  list_->setAccessibleName(tr("Moves"));
  list_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  list_->setMinimumContentsLength(9);
  list_->setFocusPolicy(Qt::TabFocus);
  row.addWidget(list_);
  list_->hide();
  connect(list_, &QComboBox::activated, this, [this](int index) {
    list_->setCurrentIndex(-1);
    cursor_->play(notations_.value(index).toStdString());
  });
}

void MoveStrip::add_typed_move(QLayout& row) {
  typed_->setObjectName("typed_move");
  typed_->setAccessibleName(tr("Type a move"));
  typed_->setPlaceholderText(tr("Type a move"));
  typed_->setMaximumWidth(150);
  row.addWidget(typed_);
  typed_->hide();
  connect(typed_, &QLineEdit::returnPressed, this, [this] {
    if (const QString text = typed_->text().trimmed(); !text.isEmpty()) {
      picker_->play_typed(text);
    }
  });
  connect(cursor_, &Cursor::viewer_changed, typed_, &QLineEdit::clear);
  connect(typed_, &QLineEdit::textEdited, picker_, &MovePicker::cancel);
  connect(picker_, &MovePicker::typed_move_accepted, typed_, &QLineEdit::clear);
}

void MoveStrip::show_pointed(const QString& name) {
  pointed_->setText(name);
}

void MoveStrip::refresh() {
  const FramePointer& frame = cursor_->frame();
  if (!frame) {
    return;
  }
  show_status(picker_->frame());
  const bool has_mover = player_to_move(*frame->world) && !has_finished(*frame->world);
  // While the offer is being worked out the buttons stay as they are, so that they do not flicker.
  if (cursor_->offer() || !has_mover) {
    show_moves(picker_->prompts_for_moves() ? std::vector<LegalMove>()
                                            : picker_->moves_without_gesture());
  }
  const QString frozen = why_unplayable(*cursor_);
  const auto allow = [&](QWidget* control, const QString& tip) {
    control->setEnabled(frozen.isEmpty() && has_mover);
    control->setToolTip(as_typed(frozen.isEmpty() ? tip : frozen));
  };
  typed_->setVisible(!players_of(*frame->world).empty());
  allow(typed_, tr("Type a move and press Enter"));
  allow(list_, tr("Choose a move to make"));
  for (QPushButton* button : buttons_) {
    allow(button, tr("Make this move"));
  }
}

void MoveStrip::show_status(const Frame& frame) {
  const World& world = *frame.world;
  std::optional<EntityId> player = cursor_->offer() ? cursor_->offer()->player : std::nullopt;
  player = player ? player : player_to_move(world);
  QString text = tr("Turn %1").arg(frame.moment.turn.number);
  if (has_finished(world)) {
    const Value& result = world.get(world_entity, keys::result);
    const EntityId winner(result_name(result));
    player = names_a_winner(winner.view()) && world.exists(winner) ? std::optional(winner)
                                                                   : std::nullopt;
    text = result_of(frame);
  } else if (player && player == cursor_->seats().thinker()) {
    text = tr("%1 is thinking…").arg(title_of(frame, *player));
  } else if (player) {
    const QString form = is_sealing(world) ? tr("%1 to choose") : tr("%1 to move");
    text = (open_question(world) ? tr("%1 to answer") : form).arg(title_of(frame, *player));
  }
  round_->setText(has_finished(world) ? QString() : round_of(world));
  round_->setVisible(!round_->text().isEmpty());
  status_->setText(capitalised(text));
  colour_->setVisible(player.has_value());
  if (player) {
    colour_->setPixmap(player_dot(frame, *player, devicePixelRatioF()));
  }
}

void MoveStrip::show_moves(const std::vector<LegalMove>& legal) {
  const Frame& frame = *cursor_->frame();
  QStringList titles;
  notations_.clear();
  for (const LegalMove& move : legal) {
    titles << with_price(frame, title_of(frame, move), move.cost);
    notations_ << to_qt(move.notation);
  }
  if (std::exchange(titles_, titles) == titles) {
    return;
  }
  constexpr qsizetype room = 30;
  const bool as_buttons = titles.size() <= std::ssize(buttons_) && titles.join("").size() <= room;
  for (qsizetype i = 0; QPushButton * button : buttons_) {
    button->setVisible(as_buttons && i < titles.size());
    button->setText(without_mnemonics(titles.value(i++)));
  }
  list_->clear();
  list_->setVisible(!as_buttons);
  if (!as_buttons) {
    list_->setPlaceholderText(titles.size() == 1 ? tr("1 move")
                                                 : tr("%1 moves").arg(titles.size()));
    list_->addItems(titles);
    list_->setCurrentIndex(-1);
  }
}

}  // namespace elsewhen::ide
