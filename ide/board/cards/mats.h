#pragma once

#include <optional>
#include <vector>

#include <QString>

#include "card_face.h"
#include "moves/pile_picker.h"

/// What lies on a card table, wherever that is on the screen.

namespace elsewhen::ide {

/// A card, or the spot of a pile that has none.
struct TableCard {
  EntityId id;
  /// What a click on it chooses: the card, or else its pile.
  EntityId pick;
  CardFace face{};
  bool is_spot = false;
  bool is_lit = false;
  bool is_chosen = false;
  /// The size of the stack that it tops. 0 in a row.
  std::size_t stack = 0;
};

struct TablePile {
  EntityId id;
  QString title;
  std::size_t size = 0;
  bool is_row = false;
  bool is_large = false;
  /// Those that can be seen, from the bottom up. Never empty.
  std::vector<TableCard> cards{};
};

/// The piles of one owner, or of nobody.
struct Mat {
  std::optional<EntityId> owner;
  QString title{};
  QColor colour{};
  std::vector<TablePile> piles{};
};

struct Mats {
  /// The others' first, then nobody's, and last the viewer's.
  std::vector<Mat> all;
  std::size_t far = 0;  ///< How many are the others'.
};

/// Whether it is a pile that a card table shows, or a card in one.
bool lies_on_table(const Frame& frame, const Value& value);

/// A stack is spread out while it or a card in it is selected, or a buried card can be chosen.
Mats read_mats(const Frame& frame, const PilePicker& picker,
               const std::optional<EntityId>& selected);

}  // namespace elsewhen::ide
