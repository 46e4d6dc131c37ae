#include "review_model.h"

#include <algorithm>

#include <QLocale>

namespace elsewhen::ide {
namespace {

constexpr std::size_t page_size = 40;

}  // namespace

/// All that may lie under a row, numbered from 0: an effect's changes, then moves or effects.
class ReviewModel::Candidates {
public:
  explicit Candidates(const Row& parent) : told_(parent.told) {
    const ReviewOutline& outline = told_->outline;
    if (parent.spot.kind == ReviewSpot::Kind::effect) {
      ticks_ = ticks_of(*told_->chapter->record, parent.spot.number);
      others_ = outline.set_off_by(parent.spot.number);
    } else if (parent.spot.kind == ReviewSpot::Kind::move) {
      others_ = outline.effects_of(parent.spot.number);
    } else if (parent.spot.kind == ReviewSpot::Kind::turn && outline.moves().size() == 1) {
      others_ = outline.effects_of(outline.moves().front());
    } else if (parent.spot.kind == ReviewSpot::Kind::turn) {
      others_ = outline.moves();
      kind_ = ReviewSpot::Kind::move;
    }
  }

  std::size_t size() const { return ticks_.size() + others_.size(); }

  ReviewSpot at(std::size_t index) const {
    const Turn turn = told_->chapter->record->turn;
    return index < ticks_.size()
               ? ReviewSpot{ReviewSpot::Kind::change, turn, ticks_.before + index + 1}
               : ReviewSpot{kind_, turn, others_[index - ticks_.size()]};
  }

  /// None if it is not shown here.
  std::optional<std::size_t> find(const ReviewSpot& spot) const {
    const std::size_t index =
        spot.kind == ReviewSpot::Kind::change
            ? spot.number - ticks_.before - 1
            : ticks_.size() + static_cast<std::size_t>(
                                  std::ranges::lower_bound(others_, spot.number) - others_.begin());
    return index < size() && at(index) == spot && is_shown(index) ? std::optional(index)
                                                                  : std::nullopt;
  }

  /// The first that is shown from there on, or size().
  std::size_t next(std::size_t index) const {
    while (index < size() && !is_shown(index)) {
      ++index;
    }
    return index;
  }

  /// Goes back over as many as `count` that are shown.
  std::size_t back(std::size_t index, std::size_t count) const {
    for (std::size_t earlier = index; earlier > 0 && count > 0; --earlier) {
      if (is_shown(earlier - 1)) {
        index = earlier - 1;
        --count;
      }
    }
    return index;
  }

private:
  bool is_shown(std::size_t index) const {
    return index >= ticks_.size() || told_->outline.shows_change(ticks_.before + index);
  }

  const Told* told_;
  TickSpan ticks_;
  std::span<const std::size_t> others_;
  ReviewSpot::Kind kind_ = ReviewSpot::Kind::effect;
};

void ReviewModel::show(const FramePointer& frame,
                       std::vector<std::shared_ptr<const Chapter>> chapters,
                       const ReviewFilter& filter) {
  beginResetModel();
  root_->children.clear();
  told_.clear();
  frame_ = frame;
  filtered_ = filter.is_set();
  if (frame) {
    std::ranges::sort(chapters, {}, [](const auto& chapter) { return chapter->record->turn; });
    for (const auto& chapter : chapters) {
      const Told& told = told_.emplace_back(Told{chapter, ReviewOutline(*chapter, filter)});
      if (!filtered_ || !told.outline.moves().empty() || chapter->record == frame->turn) {
        root_->children.push_back(
            std::make_unique<Row>(Row{.spot = {.turn = chapter->record->turn},
                                      .told = &told,
                                      .parent = root_.get(),
                                      .position = static_cast<int>(root_->children.size())}));
      }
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
        std::make_unique<Row>(Row{spot, parent.told, &parent, static_cast<int>(rows.size())}));
  };
  // A page row's number is where the rows that are shown begin or end.
  const Candidates candidates(parent);
  if (candidates.back(start, 1) != start) {
    add({ReviewSpot::Kind::page, parent.spot.turn, start});
  }
  std::size_t index = candidates.next(start);
  for (std::size_t left = page_size; left > 0 && index < candidates.size(); --left) {
    add(candidates.at(index));
    index = candidates.next(index + 1);
  }
  if (index < candidates.size()) {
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
  show_page(above, index.row() == 0 ? Candidates(row_at(above)).back(edge, page_size) : edge);
  return above;
}

QModelIndex ReviewModel::reveal_under(const QModelIndex& parent, const ReviewSpot& spot) {
  const auto position = [&] {
    const auto& rows = filled(parent).children;
    return static_cast<int>(std::ranges::find(rows, spot, &Row::spot) - rows.begin());
  };
  if (parent.isValid() && position() == rowCount(parent)) {
    const Candidates candidates(row_at(parent));
    if (const std::optional<std::size_t> found = candidates.find(spot)) {
      show_page(parent, candidates.back(*found, page_size / 2));
    }
  }
  return position() < rowCount(parent) ? index(position(), 0, parent) : parent;
}

QModelIndex ReviewModel::reveal(const ReviewSpot& spot) {
  QModelIndex found = reveal_under({}, {.turn = spot.turn});
  if (!found.isValid() || spot.kind == ReviewSpot::Kind::turn) {
    return found;
  }
  const TurnRecord& turn = *record(found);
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

const std::shared_ptr<const TurnRecord>& ReviewModel::record(const QModelIndex& index) const {
  return row_at(index).told->chapter->record;
}

std::size_t ReviewModel::effect(const QModelIndex& index) const {
  const ReviewSpot& at = spot(index);
  if (at.kind == ReviewSpot::Kind::change) {
    return record(index)->changes[at.number - 1].effect;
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
    return at.number > 1 && chapter(index)->end_of_move(at.number - 1) >= now.tick;
  }
  if (at.kind == ReviewSpot::Kind::effect && frame_->viewer) {
    return frame_->moment_after(at.number).tick > now.tick;
  }
  if (at.kind == ReviewSpot::Kind::effect) {
    const TickSpan ticks = ticks_of(*record(index), at.number);
    return std::min(ticks.before + 1, ticks.last) > tick;
  }
  return at.kind == ReviewSpot::Kind::change && at.number > tick;
}

const ReviewModel::Words& ReviewModel::words(const QModelIndex& index) const {
  Row& row = row_at(index);
  if (!row.words) {
    row.words = tell(row);
  }
  return row.words.value();
}

ReviewModel::Words ReviewModel::tell_page(const Row& row) {
  const Candidates candidates(*row.parent);
  const std::size_t edge = row.spot.number;
  const bool earlier = row.position == 0;
  const ReviewSpot::Kind kind = candidates.at(earlier ? 0 : edge).kind;
  if (kind == ReviewSpot::Kind::change) {
    return {earlier ? tr("Earlier changes…") : tr("More changes…")};
  }
  const std::size_t count = earlier ? edge : candidates.size() - edge;
  const QString noun = kind == ReviewSpot::Kind::move ? tr("move") : tr("effect");
  return {(earlier ? tr("%1 earlier %2…") : tr("%1 more %2…"))
              .arg(QLocale(QLocale::English).toString(qulonglong{count}),
                   count == 1 ? noun : noun + 's')};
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
    const Words& told = words(index);
    const char* link = told.text.isEmpty() || told.detail.isEmpty() ? "" : ": ";
    return told.text + link + told.detail + sign(index);
  }
  return index.isValid() && role == Qt::ToolTipRole ? tooltip(index) : QVariant();
}

}  // namespace elsewhen::ide
