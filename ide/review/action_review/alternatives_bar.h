#pragma once

#include <array>
#include <optional>
#include <vector>

#include <QToolButton>

#include "ide/controls.h"
#include "ide/cursor.h"

namespace elsewhen::ide {

/// The ways on from the frame's moment, where lines part there. It is hidden elsewhere.
class AlternativesBar : public Bar {
  Q_OBJECT

public:
  /// It takes its width from the parent.
  AlternativesBar(Cursor& cursor, QWidget* parent);

  /// Catches up with the frame.
  void refresh();

protected:
  void resizeEvent(QResizeEvent* event) override;
  void changeEvent(QEvent* event) override;

private:
  struct Alternative {
    QString label;
    Moment leads_to;
  };

  std::vector<BranchId> branches_at(const Moment& moment);
  /// The first decision or edit that the branch has after the moment.
  Alternative alternative(BranchId branch) const;
  void label_buttons();
  void offer_the_rest();

  Cursor* cursor_;
  std::array<QToolButton*, 4> buttons_{};
  QToolButton* more_;
  Moment moment_;
  std::vector<BranchId> branches_;
  /// The partings of one branch, which are costly where there are many.
  std::optional<BranchId> partings_branch_;
  std::vector<Parting> partings_;
};

}  // namespace elsewhen::ide
