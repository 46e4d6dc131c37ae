#pragma once

#include <vector>

#include <QHash>
#include <QStaticText>
#include <QTreeView>

#include "review_model.h"

namespace elsewhen::ide {

/// Draws the review's rows, each as tall as its words need.
class ReviewView : public QTreeView {
  Q_OBJECT

public:
  /// The model must outlive it.
  explicit ReviewView(ReviewModel& model);

  /// Opens a turn and its moves, and if wanted the effects that have few rows under them.
  void unfold(const QModelIndex& row, bool with_changes);
  /// Opens a row and all under it but the lists of changes, until that many rows have come out.
  void unfold_briefly(const QModelIndex& row, int& rows_left);

  /// Makes the row current, and opens it and all above it.
  void open_at(const QModelIndex& row);
  /// Scrolls so that the row begins that far below the top of the view, if it can.
  void scroll_row_to(const QModelIndex& row, int top);

  int height_of(const QModelIndex& index) const;
  void keyboardSearch(const QString& text) override;

protected:
  void drawRow(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
  void resizeEvent(QResizeEvent* event) override;
  void changeEvent(QEvent* event) override;
  void focusInEvent(QFocusEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

private:
  /// Which part of a row's words.
  enum class Ink : std::uint8_t { text, detail, aside, sign };

  struct Run {
    QPoint at;
    QStaticText text;
    Ink ink = Ink::text;
  };
  struct TypesetRow {
    std::vector<Run> runs;
    int height = 0;
  };

  /// Valid until the next call.
  const TypesetRow& typeset_row(const QModelIndex& index) const;
  TypesetRow typeset(const QModelIndex& index) const;
  void typeset_anew();
  QFont font_of(Ink ink, ReviewSpot::Kind kind) const;
  QColor colour_of(Ink ink, ReviewSpot::Kind kind) const;

  ReviewModel* model_;
  /// Most rows are still there after a step, and shaping their words is most of the work.
  mutable QHash<QString, TypesetRow> typeset_rows_;
  int typeset_width_ = 0;
};

}  // namespace elsewhen::ide
