#include "compare_side.h"

#include <QComboBox>
#include <QSpinBox>
#include <QVBoxLayout>

#include "ide/controls.h"
#include "ide/frame_source.h"
#include "ide/text.h"

namespace elsewhen::ide {

CompareSide::CompareSide(Document& document, const QString& name, const Moment& start)
    : document_(&document),
      frames_(new FrameSource(document, this)),
      view_(new BoardView(document.problems())),
      branch_(new QComboBox),
      turn_(new QSpinBox),
      moment_(start) {
  view_->setObjectName(name + "_board");
  branch_->setObjectName(name + "_branch");
  branch_->setToolTip(tr("This side's branch"));
  branch_->setAccessibleName(branch_->toolTip());
  branch_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  branch_->setMinimumContentsLength(4);
  branch_->setProperty("keeps_keys", true);
  turn_->setObjectName(name + "_turn");
  turn_->setToolTip(tr("This side's turn"));
  turn_->setAccessibleName(turn_->toolTip());
  turn_->setPrefix(tr("turn "));
  turn_->setKeyboardTracking(false);
  turn_->setProperty("keeps_keys", true);

  auto* bar = new Bar;
  bar->add(branch_, 1);
  bar->add(turn_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addWidget(bar);
  column->addWidget(view_, 1);

  connect(branch_, &QComboBox::currentIndexChanged, this, &CompareSide::choose);
  connect(turn_, &QSpinBox::valueChanged, this, &CompareSide::choose);
  connect(frames_, &FrameSource::arrived, this, &CompareSide::take);
  connect(frames_, &FrameSource::failed, this, [this] { take(nullptr); });
}

void CompareSide::list_branches() {
  const QSignalBlocker quiet(branch_);
  for (int row = 0; const Branch& branch : document_->branches()) {
    const QString name = to_qt(branch.label.name);
    if (row == branch_->count()) {
      branch_->addItem(name);
    } else if (branch_->itemText(row) != name) {
      branch_->setItemText(row, name);
    }
    ++row;
  }
  set_moment(moment_);
}

void CompareSide::set_moment(const Moment& moment) {
  moment_ = moment;
  const QSignalBlocker quiet_branch(branch_);
  const QSignalBlocker quiet_turn(turn_);
  branch_->setCurrentIndex(static_cast<int>(moment.branch.number) - 1);
  turn_->setMaximum(static_cast<int>(document_->branch(moment.branch).tip.turn.number));
  turn_->setValue(static_cast<int>(moment.turn.number));
}

void CompareSide::choose() {
  if (branch_->currentIndex() >= 0) {
    set_moment(document_->end_of_turn(BranchId(branch_->currentIndex() + 1), Turn(turn_->value())));
    Q_EMIT chosen();
  }
}

void CompareSide::load() {
  is_loading_ = true;
  frames_->show(moment_);
}

void CompareSide::take(const FramePointer& frame) {
  is_loading_ = false;
  frame_ = frame;
  view_->show_frame(frame);
  Q_EMIT loaded();
}

}  // namespace elsewhen::ide
