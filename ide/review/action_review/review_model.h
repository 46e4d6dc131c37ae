#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include <QAbstractItemModel>

#include "ide/frame.h"

#include "review_spot.h"
#include "row_words.h"
#include "turns/outline.h"

namespace elsewhen::ide {

class Cursor;

/// Turns, their moves, their effects and their changes. A turn of one move is one row with it.
/// Rows are made when they are asked for, and no more than a page under any one parent.
class ReviewModel : public QAbstractItemModel {
  Q_OBJECT

public:
  ReviewModel(const Cursor& cursor, QObject* parent)
      : QAbstractItemModel(parent), cursor_(&cursor) {}

  /// The frame's turn and its neighbours, in any order.
  void show(const FramePointer& frame, std::vector<std::shared_ptr<const ToldTurn>> turns,
            const ReviewFilter& filter);
  /// Empties the model, and lets go of the frame.
  void clear() { show(nullptr, {}, {}); }
  /// Takes another frame of the turn that is on show, and keeps the rows.
  void move_within_turn(const FramePointer& frame) { frame_ = frame; }
  /// Null while it is empty.
  const FramePointer& frame() const { return frame_; }

  // These need a valid index.

  const ReviewSpot& spot(const QModelIndex& index) const { return row_at(index).spot; }
  const ReviewOutline& outline(const QModelIndex& index) const { return *row_at(index).outline; }
  const RowWords& words(const QModelIndex& index) const;
  /// Such as `??`, if the row is a move that a review takes for a mistake.
  QString sign(const QModelIndex& index) const;
  /// The number of the effect that the row is or belongs to, or 0.
  std::size_t effect(const QModelIndex& index) const;
  /// Whether all of it lies after the frame's moment.
  bool is_ahead(const QModelIndex& index) const;
  /// Follows a row of the kind `page`, and returns its parent.
  QModelIndex turn_page(const QModelIndex& index);

  /// Turns pages until the spot has a row. If it is not shown at all, the nearest row above it.
  QModelIndex reveal(const ReviewSpot& spot);

  QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
  QModelIndex parent(const QModelIndex& index) const override;
  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;

private:
  struct Row {
    ReviewSpot spot{};
    const ReviewOutline* outline = nullptr;  ///< Null for the root.
    Row* parent = nullptr;
    int position = 0;
    bool filled = false;
    std::vector<std::unique_ptr<Row>> children{};
    std::optional<RowWords> words{};
  };

  Row& row_at(const QModelIndex& index) const;
  /// The row, with its first page of children.
  Row& filled(const QModelIndex& index) const;
  static std::vector<std::unique_ptr<Row>> page_of(Row& parent, std::size_t start);
  void show_page(const QModelIndex& parent, std::size_t start);
  QModelIndex reveal_under(const QModelIndex& parent, const ReviewSpot& spot);
  RowWords tell(const Row& row) const;
  QString tooltip(const QModelIndex& index) const;

  const Cursor* cursor_;
  FramePointer frame_;
  std::deque<ReviewOutline> outlines_;
  std::unique_ptr<Row> root_ = std::make_unique<Row>(Row{.filled = true});
};

}  // namespace elsewhen::ide
