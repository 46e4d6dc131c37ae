#pragma once

#include <QWidget>

#include "ide/board_view.h"
#include "ide/document.h"

class QComboBox;
class QSpinBox;

namespace elsewhen::ide {

class FrameSource;

/// One half of a comparison: a board, and the choice of its branch and turn.
class CompareSide : public QWidget {
  Q_OBJECT

public:
  /// `name` starts the object names of its parts.
  CompareSide(Document& document, const QString& name, const Moment& start);

  const Moment& moment() const { return moment_; }
  /// Shows it in the controls. The board follows at load().
  void set_moment(const Moment& moment);
  void load();
  bool is_loading() const { return is_loading_; }
  /// Null if it could not be read.
  const FramePointer& frame() const { return frame_; }
  BoardView& view() const { return *view_; }
  void list_branches();

Q_SIGNALS:
  /// The user has chosen another moment.
  void chosen();
  void loaded();

private:
  void take(const FramePointer& frame);
  void choose();

  Document* document_;
  FrameSource* frames_;
  BoardView* view_;
  QComboBox* branch_;
  QSpinBox* turn_;
  Moment moment_;
  FramePointer frame_;
  bool is_loading_ = false;
};

}  // namespace elsewhen::ide
