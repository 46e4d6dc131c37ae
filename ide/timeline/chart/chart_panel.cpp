#include "ide/chart_panel.h"

#include <utility>

#include <QLabel>
#include <QVBoxLayout>

#include "ide/controls.h"

#include "stat_picker.h"

namespace elsewhen::ide {

ChartPanel::ChartPanel(Cursor& cursor, QWidget* parent)
    : QWidget(parent), view_(new ChartView(cursor, this)) {
  setObjectName("chart_panel");
  auto* picker = new StatPicker(cursor, StatKinds::numbers, tr("Choose a stat"));
  picker->setObjectName("chart_stat");
  QLabel* remark = plain_label({}, "muted");
  remark->setObjectName("chart_remark");
  remark->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  remark->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  remark->setToolTip(
      tr("The chart shows the branches nearest to the cursor's. Go to another to see those around "
         "it, or hide some in the timeline."));

  auto* bar = new Bar;
  bar->add(picker, 1);
  bar->add(remark, 1);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(bar);
  column->addWidget(view_, 1);

  const auto chart = [this](const EntityId& entity, const Key& key) {
    view_->set_stat({entity, key});
  };
  connect(picker, &StatPicker::picked, this, chart);
  connect(&cursor, &Cursor::chart_wanted, this, chart);
  connect(view_, &ChartView::changed, this, [this, picker, remark] {
    if (const auto& stat = view_->stat(); std::exchange(named_, stat) != stat) {
      picker->setEditText(stat ? name_of(*stat) : QString());
    }
    const std::size_t shown = view_->lines().size();
    remark->setText(shown < view_->candidates()
                        ? tr("%1 of %2 branches").arg(shown).arg(view_->candidates())
                        : QString());
  });
}

}  // namespace elsewhen::ide
