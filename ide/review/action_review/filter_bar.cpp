#include "filter_bar.h"

#include <utility>

#include <QAbstractItemView>
#include <QComboBox>
#include <QToolButton>

#include "elsewhen/standings.h"

#include "ide/icons.h"
#include "ide/text.h"

#include "entity_picker.h"

namespace elsewhen::ide {
namespace {

constexpr int player_role = Qt::UserRole;
constexpr int card_role = Qt::UserRole + 1;

}  // namespace

FilterBar::FilterBar(Cursor& cursor)
    : choices_(new QComboBox),
      piece_(new EntityPicker(cursor)),
      in_full_(tool_button(line_icon("M4 6H20M9 12H20M14 18H20"), {},
                           tr("List every effect and change"))) {
  choices_->setObjectName("review_filter");
  choices_->setToolTip(tr("Show only what one player or one card did"));
  choices_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  choices_->setMinimumContentsLength(4);
  choices_->setFocusPolicy(Qt::TabFocus);
  connect(choices_, &QComboBox::currentIndexChanged, this, &FilterBar::take_choice);

  piece_->setObjectName("review_piece");
  piece_->setPlaceholderText(tr("Any piece"));
  piece_->setToolTip(tr("Show only what concerns one piece or place"));
  piece_->setClearButtonEnabled(true);
  connect(piece_, &EntityPicker::picked, this, [this](const EntityId& entity) {
    filter_.piece = entity;
    Q_EMIT changed();
  });
  connect(piece_, &QLineEdit::textChanged, this, [this] {
    if (std::exchange(filter_.piece, std::nullopt)) {
      Q_EMIT changed();
    }
  });

  in_full_->setObjectName("review_in_full");
  in_full_->setCheckable(true);
  in_full_->hide();
  connect(in_full_, &QToolButton::toggled, this, [this](bool wanted) {
    filter_.in_full = wanted;
    Q_EMIT changed();
  });

  add(choices_, 1);
  add(piece_, 1);
  add(in_full_);
}

void FilterBar::list_choices(const Frame& frame) {
  const std::vector<EntityId> players = players_of(*frame.world);
  if (frame.game == listed_game_ && players == listed_players_) {
    return;
  }
  listed_game_ = frame.game;
  listed_players_ = players;
  const QSignalBlocker quiet(choices_);
  choices_->clear();
  choices_->addItem(tr("Everything"));
  const auto list = [this](const QString& text, int role, const Text& name, bool is_chosen) {
    choices_->addItem(text);
    choices_->setItemData(choices_->count() - 1, to_qt(name), role);
    if (is_chosen) {
      choices_->setCurrentIndex(choices_->count() - 1);
    }
  };
  const Look& look = frame.game->look;
  for (const EntityId& player : players) {
    list(tr("Player: %1").arg(to_qt(look.title(*frame.world, player))), player_role, player.name(),
         filter_.player == player);
  }
  for (const Card& card : frame.game->cards) {
    if (card.kind == CardKind::action) {
      list(tr("Card: %1").arg(to_qt(look.card(card.name).title)), card_role, card.name,
           filter_.card == card.name);
    }
  }
  choices_->view()->setMinimumWidth(choices_->view()->sizeHintForColumn(0) + 24);
  if (choices_->currentIndex() == 0) {
    filter_.player.reset();
    filter_.card = {};
  }
}

void FilterBar::offer_in_full() {
  in_full_->show();
}

bool FilterBar::lists_card(const Text& card) const {
  return choices_->findData(to_qt(card), card_role) > 0;
}

void FilterBar::choose_card(const Text& card) {
  choices_->setCurrentIndex(choices_->findData(to_qt(card), card_role));
}

void FilterBar::choose_piece(const EntityId& piece) {
  piece_->setText(to_qt(piece));
  Q_EMIT piece_->picked(piece);
}

void FilterBar::take_choice() {
  const QVariant player = choices_->currentData(player_role);
  filter_.player =
      player.isValid() ? std::optional(EntityId(player.toString().toStdString())) : std::nullopt;
  filter_.card = choices_->currentData(card_role).toString().toStdString();
  Q_EMIT changed();
}

}  // namespace elsewhen::ide
