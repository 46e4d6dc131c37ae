#pragma once

#include <memory>
#include <vector>

#include "ide/controls.h"
#include "ide/cursor.h"

#include "turns/outline.h"

class QComboBox;

namespace elsewhen::ide {

class EntityPicker;

/// The controls that narrow the review down to a player, a card or a piece.
class FilterBar : public Bar {
  Q_OBJECT

public:
  explicit FilterBar(Cursor& cursor);

  const ReviewFilter& filter() const { return filter_; }
  /// Lists the frame's players and cards, and drops a choice that is not among them.
  void list_choices(const Frame& frame);
  /// Shows the button that lists what a brief turn leaves unsaid.
  void offer_in_full();

  bool lists_card(const Text& card) const;
  void choose_card(const Text& card);
  void choose_piece(const EntityId& piece);

Q_SIGNALS:
  void changed();

private:
  void take_choice();

  QComboBox* choices_;
  EntityPicker* piece_;
  QToolButton* in_full_;
  ReviewFilter filter_;
  std::shared_ptr<const GameInfo> listed_game_;
  std::vector<EntityId> listed_players_;
};

}  // namespace elsewhen::ide
