#include "review_model.h"

#include <algorithm>
#include <utility>

#include "ide/controls.h"
#include "ide/reviews.h"
#include "ide/text.h"

#include "child_spots.h"

namespace elsewhen::ide {
namespace {

constexpr std::size_t page_size = 40;

}  // namespace

void ReviewModel::show(const FramePointer& frame,
                       std::vector<std::shared_ptr<const ToldTurn>> turns,
                       const ReviewFilter& filter) {
  beginResetModel();
  root_->children.clear();
  outlines_.clear();
  frame_ = frame;
  std::ranges::sort(turns, {}, [](const auto& told) { return told->record->turn; });
  for (const std::shared_ptr<const ToldTurn>& told : turns) {
    const ReviewOutline& turn = outlines_.emplace_back(told, filter);
    if (!filter.is_set() || !turn.moves().empty() || told->record == frame->turn) {
      root_->children.push_back(
          std::make_unique<Row>(Row{.spot = {.turn = told->record->turn},
                                    .outline = &turn,
                                    .parent = root_.get(),
                                    .position = static_cast<int>(root_->children.size())}));
    }
  }
  endResetModel();
}

ReviewModel::Row& ReviewModel::row_at(const QModelIndex& index) const {
  return index.isValid() ? *static_cast<Row*>(index.internalPointer()) : *root_;
}

ReviewModel::Row& ReviewModel::filled(const QModelIndex& index) const {
  Row& row = row_at(index);
  if (!std::exchange(row.filled, true)) {
    row.children = page_of(row, 0);
  }
  return row;
}

std::vector<std::unique_ptr<ReviewModel::Row>> ReviewModel::page_of(Row& parent,
                                                                    std::size_t start) {
  std::vector<std::unique_ptr<Row>> rows;
  const auto add = [&](const ReviewSpot& spot) {
    rows.push_back(
        std::make_unique<Row>(Row{spot, parent.outline, &parent, static_cast<int>(rows.size())}));
  };
  const ChildSpots spots(*parent.outline, parent.spot);
  if (spots.back(start, 1) != start) {
    add({ReviewSpot::Kind::page, parent.spot.turn, start});
  }
  std::size_t index = spots.next(start);
  for (std::size_t left = page_size; left > 0 && index < spots.size(); --left) {
    add(spots.at(index));
    index = spots.next(index + 1);
  }
  if (index < spots.size()) {
    add({ReviewSpot::Kind::page, parent.spot.turn, index});
  }
  return rows;
}

void ReviewModel::show_page(const QModelIndex& parent, std::size_t start) {
  Row& row = filled(parent);
  beginRemoveRows(parent, 0, static_cast<int>(row.children.size()) - 1);
  const auto old_rows = std::exchange(row.children, {});
  endRemoveRows();
  auto rows = page_of(row, start);
  beginInsertRows(parent, 0, static_cast<int>(rows.size()) - 1);
  row.children = std::move(rows);
  endInsertRows();
}

QModelIndex ReviewModel::turn_page(const QModelIndex& index) {
  const QModelIndex above = index.parent();
  const std::size_t edge = spot(index).number;
  const ChildSpots spots(outline(above), spot(above));
  show_page(above, index.row() == 0 ? spots.back(edge, page_size) : edge);
  return above;
}

QModelIndex ReviewModel::reveal_under(const QModelIndex& parent, const ReviewSpot& spot) {
  const auto position = [&] {
    const auto& rows = filled(parent).children;
    return static_cast<int>(std::ranges::find(rows, spot, &Row::spot) - rows.begin());
  };
  if (parent.isValid() && position() == rowCount(parent)) {
    const ChildSpots spots(outline(parent), row_at(parent).spot);
    if (const std::optional<std::size_t> found = spots.find(spot)) {
      show_page(parent, spots.back(*found, page_size / 2));
    }
  }
  return position() < rowCount(parent) ? index(position(), 0, parent) : parent;
}

QModelIndex ReviewModel::reveal(const ReviewSpot& spot) {
  QModelIndex found = reveal_under({}, {.turn = spot.turn});
  if (!found.isValid() || spot.kind == ReviewSpot::Kind::turn) {
    return found;
  }
  const TurnRecord& turn = outline(found).record();
  // From the spot up to its move.
  std::vector<ReviewSpot> path{spot};
  if (spot.kind == ReviewSpot::Kind::change) {
    if (spot.number == 0 || spot.number > turn.changes.size()) {
      return found;
    }
    path.push_back({ReviewSpot::Kind::effect, spot.turn, turn.changes[spot.number - 1].effect});
  }
  while (path.back().kind == ReviewSpot::Kind::effect &&
         path.back().number <= turn.effects.size()) {
    const std::size_t effect = path.back().number;
    const std::size_t cause = turn.effects[effect - 1].parent;
    path.push_back(cause != 0
                       ? ReviewSpot{ReviewSpot::Kind::effect, spot.turn, cause}
                       : ReviewSpot{ReviewSpot::Kind::move, spot.turn, turn.move_of(effect)});
  }
  for (; !path.empty(); path.pop_back()) {
    found = reveal_under(found, path.back());
  }
  return found;
}

std::size_t ReviewModel::effect(const QModelIndex& index) const {
  const ReviewSpot& at = spot(index);
  if (at.kind == ReviewSpot::Kind::change) {
    return outline(index).record().changes[at.number - 1].effect;
  }
  return at.kind == ReviewSpot::Kind::effect ? at.number : 0;
}

bool ReviewModel::is_ahead(const QModelIndex& index) const {
  const ReviewSpot& at = spot(index);
  const Moment& now = frame_->moment;
  if (at.turn != now.turn) {
    return at.turn > now.turn;
  }
  const auto tick = static_cast<std::size_t>(frame_->tick().number);
  if (at.kind == ReviewSpot::Kind::move) {
    return at.number > 1 && outline(index).told()->end_of_move(at.number - 1) >= now.tick;
  }
  if (at.kind == ReviewSpot::Kind::effect && frame_->viewer) {
    return frame_->moment_after(at.number).tick > now.tick;
  }
  if (at.kind == ReviewSpot::Kind::effect) {
    const TickSpan ticks = ticks_of(outline(index).record(), at.number);
    return std::min(ticks.before + 1, ticks.last) > tick;
  }
  return at.kind == ReviewSpot::Kind::change && at.number > tick;
}

const RowWords& ReviewModel::words(const QModelIndex& index) const {
  Row& row = row_at(index);
  if (!row.words) {
    row.words = tell(row);
  }
  return row.words.value();
}

RowWords ReviewModel::tell(const Row& row) const {
  const ToldTurn& told = *row.outline->told();
  const std::size_t number = row.spot.number;
  switch (row.spot.kind) {
    case ReviewSpot::Kind::turn:
      return words_for_turn(*frame_, *row.outline);
    case ReviewSpot::Kind::move:
      return words_for_move(*frame_, told, number);
    case ReviewSpot::Kind::effect:
      return words_for_effect(*frame_, told, number);
    case ReviewSpot::Kind::change:
      return words_for_change(*frame_, told, number);
    case ReviewSpot::Kind::page:
      break;
  }
  const ChildSpots spots(*row.outline, row.parent->spot);
  return row.position == 0 ? words_for_earlier(spots, number) : words_for_later(spots, number);
}

QString ReviewModel::sign(const QModelIndex& index) const {
  const Row& row = row_at(index);
  const std::vector<std::size_t>& moves = row.outline->moves();
  const bool is_whole_turn = row.spot.kind == ReviewSpot::Kind::turn && moves.size() == 1;
  if (row.spot.kind != ReviewSpot::Kind::move && !is_whole_turn) {
    return {};
  }
  const ToldTurn& told = *row.outline->told();
  const std::size_t number = is_whole_turn ? moves.front() : row.spot.number;
  if (told.record->moves[number - 1].kind != MoveKind::decision) {
    return {};
  }
  const Moment end = cursor_->document().as_recorded(
      {frame_->moment.branch, row.spot.turn, told.end_of_move(number)});
  const MoveReview* mistake =
      cursor_->reviews().mistake_in(end.branch, {end.turn, end.tick.previous()}, end.time());
  return mistake != nullptr && mistake->judgement ? to_qt(grade_sign(mistake->judgement->grade))
                                                  : QString();
}

QString ReviewModel::tooltip(const QModelIndex& index) const {
  QString text = data(index, Qt::DisplayRole).toString();
  if (const QString& price = words(index).aside; !price.isEmpty()) {
    text += '\n' + tr("It cost %1").arg(price);
  }
  if (const std::size_t number = effect(index); number != 0) {
    const Effect& made = outline(index).record().effects[number - 1];
    if (!made.rule.empty()) {
      text += '\n' + tr("The card “%1”, in the rule “%2”")
                         .arg(to_qt(frame_->game->look.card(made.card).title), to_qt(made.rule));
    }
  }
  return as_typed(text);
}

QModelIndex ReviewModel::index(int row, int column, const QModelIndex& parent) const {
  return hasIndex(row, column, parent)
             ? createIndex(row, 0, filled(parent).children[static_cast<std::size_t>(row)].get())
             : QModelIndex();
}

QModelIndex ReviewModel::parent(const QModelIndex& index) const {
  Row* above = row_at(index).parent;
  return above == nullptr || above == root_.get() ? QModelIndex()
                                                  : createIndex(above->position, 0, above);
}

int ReviewModel::rowCount(const QModelIndex& parent) const {
  return static_cast<int>(filled(parent).children.size());
}

int ReviewModel::columnCount(const QModelIndex& /*parent*/) const {
  return 1;
}

QVariant ReviewModel::data(const QModelIndex& index, int role) const {
  if (index.isValid() && role == Qt::DisplayRole) {
    const RowWords& told = words(index);
    const char* link = told.text.isEmpty() || told.detail.isEmpty() ? "" : ": ";
    return told.text + link + told.detail + sign(index);
  }
  return index.isValid() && role == Qt::ToolTipRole ? tooltip(index) : QVariant();
}

}  // namespace elsewhen::ide
