#pragma once

#include <cstddef>
#include <vector>

#include <QRectF>

/// Where piles lie on a card table, in pixels. It knows nothing of worlds.

namespace elsewhen::ide {

struct PileShape {
  /// How many cards side by side it keeps room for: 1 for a stack.
  std::size_t room = 1;
  bool is_large = false;
};

/// The piles of one owner, or of nobody.
using MatShape = std::vector<PileShape>;

struct PileArea {
  QRectF cards;  ///< As high as one card, and as wide as all of them.
  QRectF caption;

  /// Of one of `count` cards, from the left. They overlap if they must.
  QRectF card(std::size_t index, std::size_t count) const;
};

struct MatArea {
  QRectF outline;
  std::vector<PileArea> piles{};
};

struct PileLayout {
  QSizeF size;  ///< It is more than the room only if the cards would be too small otherwise.
  std::vector<MatArea> mats{};
};

/// The first `far` mats lie across the table, and the others follow towards the user.
PileLayout lay_out_piles(const std::vector<MatShape>& mats, std::size_t far, QSizeF room);

}  // namespace elsewhen::ide
