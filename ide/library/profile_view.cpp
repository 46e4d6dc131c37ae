#include "profile_view.h"

#include <cmath>

#include <QBoxLayout>
#include <QLabel>
#include <QLocale>
#include <QTreeWidget>

#include "ide/controls.h"
#include "ide/text.h"

#include "flat_list.h"
#include "library_text.h"

namespace elsewhen::ide {
namespace {

QString number_text(double number) {
  return QLocale().toString(number, 'f', number == std::round(number) ? 0 : 2);
}

}  // namespace

ProfileView::ProfileView()
    : name_(plain_label({}, "heading")),
      record_(plain_label({}, "muted")),
      figures_(make_list("figures",
                         {{tr("Figure")}, numbers(tr("Total")), numbers(tr("Best")), filler()})),
      achievements_(make_list("achievements", {{tr("Achievement")}, {tr("Earned")}, {tr("For")}})) {
  name_->setObjectName("profile_name");
  record_->setObjectName("record");
  auto* top = new QHBoxLayout;
  top->addWidget(name_);
  top->addWidget(record_, 1);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addLayout(top);
  column->addWidget(achievements_);
  column->addWidget(figures_);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void ProfileView::show_profile(const Profile* profile) {
  figures_->clear();
  achievements_->clear();
  if (profile == nullptr) {
    name_->clear();
    record_->clear();
    return;
  }
  name_->setText(to_qt(profile->name));
  record_->setText(tr("%1 · %2 won, %3 drawn, %4 lost")
                       .arg(rating_text(*profile))
                       .arg(profile->wins)
                       .arg(profile->draws)
                       .arg(profile->losses));
  for (const auto& [figure, total, best] : profile->figures) {
    add_row(*figures_, {to_qt(figure).replace('_', ' '), number_text(total), number_text(best)});
  }
  for (const auto& [goal, progress, earned_at] : profile->achievements) {
    const QString state =
        earned_at.empty() ? tr("%1 of %2").arg(number_text(progress), number_text(goal.at_least))
                          : "★ " + local_date(earned_at);
    add_row(*achievements_, {to_qt(goal.name), state, to_qt(goal.description)});
  }
  achievements_->setVisible(!profile->achievements.empty() || profile->figures.empty());
  figures_->setVisible(!profile->figures.empty());
}

}  // namespace elsewhen::ide
