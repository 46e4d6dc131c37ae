#include "ide/problems_panel.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QToolButton>
#include <QVBoxLayout>

#include "ide/controls.h"
#include "ide/icons.h"

#include "problem_list.h"
#include "row_choice.h"

namespace elsewhen::ide {

ProblemsPanel::ProblemsPanel(Problems& problems, QWidget* parent) : QWidget(parent) {
  auto* list = new ProblemList(problems);
  connect(list, &ProblemList::chosen, this, &ProblemsPanel::chosen);

  QLabel* count = plain_label({}, "muted");
  QToolButton* copy = tool_button(icons::copy(), tr("Copy"), tr("Copy all problems as text"));
  QToolButton* clear = tool_button(icons::remove(), tr("Clear"), tr("Empty the list"));
  copy->setObjectName("copy_problems");
  clear->setObjectName("clear_problems");
  connect(clear, &QToolButton::clicked, &problems, &Problems::clear);
  connect(copy, &QToolButton::clicked, this, [&problems] {
    QString text;
    for (const Problem& problem : problems.all()) {
      text += problem.text + "\n";
    }
    QGuiApplication::clipboard()->setText(text);
  });
  auto* bar = new Bar;
  bar->add(count, 1);
  bar->add(copy);
  bar->add(clear);

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(bar);
  column->addWidget(list);
  setFocusProxy(list);

  const auto recount = [&problems, bar, count] {
    const std::size_t listed = problems.all().size();
    bar->setVisible(listed > 0);
    count->setText(listed == 1 ? tr("1 problem") : tr("%1 problems").arg(listed));
  };
  recount();
  connect(&problems, &Problems::changed, this, recount);
}

}  // namespace elsewhen::ide
