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
  explicit AlternativesBar(Cursor& cursor, QWidget* parent = nullptr);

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
  Alternative alternative(BranchId branch) const;
  void label_buttons();
  void offer_the_rest();

  Cursor* cursor_;
  std::array<QToolButton*, 4> buttons_{};
  QToolButton* more_;
  Moment moment_;
  std::vector<BranchId> branches_;
  /// The partings of one branch, which are costly where there are many.
  std::optional<BranchId> parted_;
  std::vector<Parting> partings_;
};

}  // namespace elsewhen::ide
