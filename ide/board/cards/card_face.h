#pragma once

#include <string>
#include <vector>

#include <QString>

#include "ide/frame.h"

namespace elsewhen::ide {

/// A piece or a type as a card, with what it costs now.
struct CardFace {
  /// It has either a unit or art to go with its amount.
  struct Price {
    QString amount;
    QString unit{};
    std::string art{};
    bool too_dear = false;

    friend bool operator==(const Price&, const Price&) = default;
  };

  Portrait portrait;
  std::vector<Price> prices{};
  QString refusal{};  ///< Why it cannot be played. Empty if it can.
  bool y_up = false;
  bool is_back = false;  ///< Whether it lies face down.

  /// Whether some price cannot be paid.
  bool is_too_dear() const;

  friend bool operator==(const CardFace&, const CardFace&) = default;
};

/// With the cost and the refusal of the verdict, if it has them.
CardFace make_face(const Frame& frame, Portrait portrait, const Verdict& verdict);

}  // namespace elsewhen::ide
