#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include <QAbstractItemModel>
#include <QColor>

#include "ide/frame.h"

#include "outline.h"

namespace elsewhen::ide {

class Cursor;

/// What a row of the review stands for.
struct ReviewSpot {
  enum class Kind : std::uint8_t {
    turn,
    move,
    effect,
    change,
    page,  ///< Leads to the rows that are left out, before or after those that are shown.
  };

  Kind kind = Kind::turn;
  Turn turn{};
  std::size_t number = 0;  ///< The move's or the effect's, or the change's tick.

  friend bool operator==(const ReviewSpot&, const ReviewSpot&) = default;
};

/// Turns, their moves, their effects and their changes. A turn of one move is one row with it.
/// Rows are made when they are asked for, and no more than a page under any one parent.
class ReviewModel : public QAbstractItemModel {
  Q_OBJECT

public:
  struct Words {
    QString text;
    QString detail{};  ///< A move's notation, or a change's before and after.
    QColor colour{};   ///< Of the player who moves.
    QString aside{};   ///< What a move cost.
  };

  ReviewModel(const Cursor& cursor, QObject* parent)
      : QAbstractItemModel(parent), cursor_(&cursor) {}

  /// The frame's turn and its neighbours, in any order. A null frame empties the model.
  void show(const FramePointer& frame, std::vector<std::shared_ptr<const Chapter>> chapters,
            const ReviewFilter& filter);
  /// Takes another frame of the turn that is on show, and keeps the rows.
  void move_within_turn(const FramePointer& frame) { frame_ = frame; }
  const FramePointer& frame() const { return frame_; }

  // These need a valid index.
  const ReviewSpot& spot(const QModelIndex& index) const { return row_at(index).spot; }
  const std::shared_ptr<const TurnRecord>& record(const QModelIndex& index) const;
  const std::shared_ptr<const Chapter>& chapter(const QModelIndex& index) const {
    return row_at(index).told->chapter;
  }
  const Words& words(const QModelIndex& index) const;
  /// Such as `??`, if the row is a move that a review takes for a mistake.
  QString sign(const QModelIndex& index) const;
  /// The number of the effect that the row is or belongs to, or 0.
  std::size_t effect(const QModelIndex& index) const;
  /// Whether the row's turn is told briefly: see ReviewOutline::is_brief().
  bool is_brief(const QModelIndex& index) const { return row_at(index).told->outline.is_brief(); }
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
  struct Told {
    std::shared_ptr<const Chapter> chapter;
    ReviewOutline outline;
  };

  struct Row {
    ReviewSpot spot{};
    const Told* told = nullptr;
    Row* parent = nullptr;
    int position = 0;
    bool filled = false;
    std::vector<std::unique_ptr<Row>> children{};
    std::optional<Words> words{};
  };

  class Candidates;

  Row& row_at(const QModelIndex& index) const;
  Row& filled(const QModelIndex& index) const;
  static std::vector<std::unique_ptr<Row>> page_of(Row& parent, std::size_t start);
  void show_page(const QModelIndex& parent, std::size_t start);
  QModelIndex reveal_under(const QModelIndex& parent, const ReviewSpot& spot);
  Words tell(const Row& row) const;
  Words tell_player(const EntityId& player) const;
  Words tell_move(const Chapter& chapter, std::size_t number) const;
  Words tell_turn(const Row& row) const;
  static Words tell_page(const Row& row);
  QString tooltip(const QModelIndex& index) const;

  const Cursor* cursor_;
  FramePointer frame_;
  bool filtered_ = false;
  std::deque<Told> told_;
  std::unique_ptr<Row> root_ = std::make_unique<Row>(Row{.filled = true});
};

}  // namespace elsewhen::ide
