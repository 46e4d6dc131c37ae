#include "pile_layout.h"

#include <algorithm>
#include <span>

namespace elsewhen::ide {
namespace {

// The unit is the width of a large card.
constexpr double smallest_unit = 46;
constexpr double largest_unit = 170;
constexpr double small_card = 0.58;
constexpr double card_height = 1.4;
/// From one card of a row to the next, if there is room.
constexpr double pitch = 1.04;

constexpr double table_margin = 6;
constexpr double gap = 11;
constexpr double heading = 15;
constexpr double caption_line = 14;

using Row = std::span<const MatShape>;

double scale_of(const PileShape& pile) {
  return pile.is_large ? 1 : small_card;
}

/// The width that a pile would like beyond its first card.
double spread_of(const PileShape& pile) {
  return scale_of(pile) * pitch * static_cast<double>(pile.room - 1);
}

/// The part of that which is worth making all cards smaller for.
double least_spread_of(const PileShape& pile) {
  return pile.is_large ? std::min(spread_of(pile), 4 * pitch) : std::min(spread_of(pile) / 3, 1.0);
}

/// A length that grows with the unit.
struct Extent {
  double units = 0;
  double pixels = 0;

  double at(double unit) const { return units * unit + pixels; }
  double unit_for(double length) const { return (length - pixels) / units; }
  Extent& operator+=(const Extent& other) {
    units += other.units;
    pixels += other.pixels;
    return *this;
  }
};

Extent width_of(Row row) {
  Extent width{.pixels = table_margin};
  for (const MatShape& mat : row) {
    width.pixels += gap + table_margin;
    for (const PileShape& pile : mat) {
      width += {scale_of(pile) + least_spread_of(pile), gap};
    }
  }
  return width;
}

Extent height_of(Row row) {
  const bool has_large = std::ranges::any_of(
      row, [](const MatShape& mat) { return std::ranges::any_of(mat, &PileShape::is_large); });
  return {card_height * (has_large ? 1 : small_card),
          heading + caption_line * (has_large ? 1 : 2) + 4 + table_margin};
}

Extent height_of(const std::vector<Row>& rows) {
  Extent height{.pixels = table_margin};
  for (const Row row : rows) {
    height += height_of(row);
  }
  return height;
}

/// The largest that suits all rows.
double unit_for(const std::vector<Row>& rows, QSizeF room) {
  double unit = std::min(largest_unit, height_of(rows).unit_for(room.height()));
  for (const Row row : rows) {
    unit = std::min(unit, width_of(row).unit_for(room.width()));
  }
  return unit;
}

/// The first `far` in rows of so many, and each of the rest in its own.
std::vector<Row> rows_of(Row mats, std::size_t far, std::size_t columns) {
  std::vector<Row> rows;
  for (std::size_t first = 0; first < mats.size(); first += rows.back().size()) {
    rows.push_back(mats.subspan(first, first < far ? std::min(columns, far - first) : 1));
  }
  return rows;
}

std::vector<Row> best_rows(Row mats, std::size_t far, QSizeF room) {
  std::vector<Row> best = rows_of(mats, far, 1);
  const auto consider = [&](std::vector<Row> rows) {
    if (unit_for(rows, room) > unit_for(best, room)) {
      best = std::move(rows);
    }
  };
  for (std::size_t columns = 2; columns <= far; ++columns) {
    consider(rows_of(mats, far, columns));
  }
  // Players face each other across a table, unless their cards could not be read then.
  constexpr double readable = 68;
  if (unit_for(best, room) < readable) {
    consider(rows_of(mats, mats.size() - 1, mats.size()));
    consider({mats});
  }
  return best;
}

/// A crowded row need not keep the others small.
std::vector<double> units_for(const std::vector<Row>& rows, QSizeF room) {
  const double least = std::max(smallest_unit, unit_for(rows, room));
  std::vector<double> units(rows.size(), least);
  double spare = room.height() - height_of(rows).at(least);
  for (std::size_t i = rows.size(); i-- > 0;) {
    const double growth = height_of(rows[i]).units;
    units[i] = std::max(least, std::min({largest_unit, 1.6 * least, least + spare / growth,
                                         width_of(rows[i]).unit_for(room.width())}));
    spare -= (units[i] - least) * growth;
  }
  return units;
}

MatArea fill_mat(const MatShape& mat, const QRectF& outline, double unit) {
  std::vector<double> widths;
  double spare = outline.width() - gap;
  for (const PileShape& pile : mat) {
    widths.push_back((scale_of(pile) + least_spread_of(pile)) * unit);
    spare -= widths.back() + gap;
  }
  for (const bool large : {true, false}) {
    for (std::size_t i = 0; i < mat.size(); ++i) {
      const double wish = (spread_of(mat[i]) - least_spread_of(mat[i])) * unit;
      const double given = mat[i].is_large == large ? std::min(wish, std::max(spare, 0.0)) : 0;
      widths[i] += given;
      spare -= given;
    }
  }
  const auto gaps = static_cast<double>(mat.size() + 1);
  const double between = gap + std::clamp(spare / gaps, 0.0, 0.3 * unit);
  const double scale = std::ranges::any_of(mat, &PileShape::is_large) ? 1 : small_card;
  const double below = caption_line * (scale < 1 ? 2 : 1) + 4;
  const double top = outline.top() + heading +
                     (outline.height() - heading - below - scale * card_height * unit) / 2;
  double left = outline.left() + between + (spare - (between - gap) * gaps) / 2;
  MatArea area{outline};
  for (std::size_t i = 0; i < mat.size(); ++i) {
    const QRectF cards(left, top, widths[i], scale_of(mat[i]) * card_height * unit);
    area.piles.push_back({cards, QRectF(QPointF(left - between / 2, cards.bottom() + 3),
                                        QPointF(cards.right() + between / 2, outline.bottom()))});
    left += widths[i] + between;
  }
  return area;
}

}  // namespace

QRectF PileArea::card(std::size_t index, std::size_t count) const {
  const double width = cards.height() / card_height;
  const auto steps = static_cast<double>(count - 1);
  const double step = count > 1 ? std::min(pitch * width, (cards.width() - width) / steps) : 0;
  return {cards.center().x() - width / 2 + step * (static_cast<double>(index) - steps / 2),
          cards.top(), width, cards.height()};
}

PileLayout lay_out_piles(const std::vector<MatShape>& mats, std::size_t far, QSizeF room) {
  PileLayout layout{room};
  if (mats.empty()) {
    return layout;
  }
  const std::vector<Row> rows = best_rows(mats, far, room);
  const std::vector<double> units = units_for(rows, room);
  double needed = table_margin;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    needed += height_of(rows[i]).at(units[i]);
    layout.size = layout.size.expandedTo({width_of(rows[i]).at(units[i]), needed});
  }
  const double taller = (layout.size.height() - needed) / static_cast<double>(rows.size());
  double top = table_margin;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row row = rows[i];
    const double unit = units[i];
    const double height = height_of(row).at(unit) + taller;
    const double wider =
        (layout.size.width() - width_of(row).at(unit)) / static_cast<double>(row.size());
    double left = table_margin;
    for (const MatShape& mat : row) {
      const double width = width_of({&mat, 1}).at(unit) - table_margin + wider;
      layout.mats.push_back(
          fill_mat(mat, {left, top, width - table_margin, height - table_margin}, unit));
      left += width;
    }
    top += height;
  }
  return layout;
}

}  // namespace elsewhen::ide
