#include "ide/calendar_panel.h"

#include <algorithm>
#include <span>

#include <QVBoxLayout>

#include "elsewhen/error.h"
#include "elsewhen/plans.h"

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/text.h"
#include "ide/theme.h"

#include "branch_relatives.h"
#include "menu_button.h"
#include "stat_picker.h"
#include "swatch.h"

namespace elsewhen::ide {
namespace {

/// The stats that an entity's plans will set, or those of the plan that it is.
std::vector<StatName> planned_stats(const World& world, const EntityId& entity) {
  std::vector<StatName> stats;
  for (const EntityId& plan :
       world.is(entity, kinds::plan) ? std::vector{entity} : plans_of(world, entity)) {
    std::vector<PlanStep> steps;
    try {
      steps = read_plan(world, plan).steps;
    } catch (const Error&) {
      continue;  // It will be cancelled, and so sets nothing.
    }
    for (const PlanStep& step : steps) {
      for (const Assignment& part : step.set) {
        if (const StatName stat{part.entity, part.key}; std::ranges::count(stats, stat) == 0) {
          stats.push_back(stat);
        }
      }
    }
  }
  return stats;
}

std::vector<StatName> stats_to_follow(const Frame& frame, const Selection& selection) {
  std::vector<StatName> stats;
  if (selection.entity) {
    stats = planned_stats(*frame.world, *selection.entity);
    for (const StatName& stat : stats_of(*frame.world, *selection.entity, StatKinds::all)) {
      if (std::ranges::count(stats, stat) == 0) {
        stats.push_back(stat);
      }
    }
    if (const StatName chosen{*selection.entity, selection.key};
        !chosen.key.empty() && std::ranges::find(stats, chosen) == stats.end()) {
      stats.insert(stats.begin(), chosen);
    }
  }
  return stats.empty() ? starting_stats(frame, StatKinds::all) : stats;
}

}  // namespace

CalendarPanel::CalendarPanel(Cursor& cursor, QWidget* parent)
    : QWidget(parent),
      cursor_(&cursor),
      view_(new CalendarView(cursor, this)),
      pin_(tool_button(line_icon("M8 4H16M9.5 4V10L6.5 14H17.5L14.5 10V4M12 14V21"), tr("Pin"),
                       tr("Keep these columns, whatever is selected"))) {
  setObjectName("calendar_panel");
  pin_->setObjectName("calendar_pin");
  pin_->setCheckable(true);
  auto* picker = new StatPicker(cursor, StatKinds::all, tr("Add a stat"));
  picker->setObjectName("calendar_stat");
  auto* branches = new MenuButton("calendar_branch", icons::branch(), tr("Add a branch"),
                                  tr("Add a column with the current column's stat on one branch"));
  add_branch_ = branches;
  add_branch_->setEnabled(false);

  auto* bar = new Bar;
  bar->add(picker, 100);
  bar->add(branches);
  bar->add_space();
  bar->add(pin_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(bar);
  column->addWidget(view_, 1);

  const auto add_stat = [this, picker](const EntityId& entity, const Key& key) {
    add({{entity, key}});
    picker->setCurrentIndex(-1);
    picker->clearEditText();
  };
  connect(picker, &StatPicker::picked, this, add_stat);
  connect(&cursor, &Cursor::calendar_wanted, this, add_stat);
  connect(branches->list(), &QMenu::aboutToShow, this,
          [this, branches] { list_branches(*branches->list()); });
  connect(view_, &CalendarView::removal_wanted, this, &CalendarPanel::remove);
  connect(pin_, &QToolButton::toggled, this, [this](bool pinned) {
    if (!pinned) {
      set_columns({});
      follow_selection();
    }
  });
  connect(&cursor, &Cursor::selection_changed, this, &CalendarPanel::follow_selection);
  connect(&cursor, &Cursor::frame_changed, this, [this] {
    if (view_->columns().empty() || (isVisible() && lacks_planned_stat())) {
      follow_selection();
    }
  });
  // The very names of the columns may be secrets.
  connect(&cursor, &Cursor::viewer_changed, this, [this] {
    if (cursor_->viewer()) {
      pin_->setChecked(false);
      set_columns({});
    }
  });
}

void CalendarPanel::showEvent(QShowEvent* /*event*/) {
  follow_selection();
}

bool CalendarPanel::lacks_planned_stat() const {
  const std::optional<EntityId>& entity = cursor_->selection().entity;
  if (!entity || pin_->isChecked()) {
    return false;
  }
  const std::vector<StatName> planned = planned_stats(*cursor_->frame()->world, *entity);
  const std::size_t leading = std::min(planned.size(), view_->columns().size());
  return !std::ranges::is_permutation(std::span(view_->columns()).first(leading), planned, {},
                                      &CalendarColumn::stat);
}

void CalendarPanel::follow_selection() {
  if (!isVisible() || !cursor_->frame() || cursor_->frame()->viewer != cursor_->viewer()) {
    return;
  }
  const Selection& selection = cursor_->selection();
  const auto selected_column = [&] {
    return std::ranges::find(view_->columns(),
                             StatName{selection.entity.value_or(EntityId()), selection.key},
                             &CalendarColumn::stat);
  };
  // Selecting a stat that is on show leaves the columns as they are.
  if (!pin_->isChecked() && selected_column() == view_->columns().end()) {
    std::vector<CalendarColumn> columns;
    for (const StatName& stat : stats_to_follow(*cursor_->frame(), selection)) {
      columns.push_back({stat});
    }
    set_columns(columns);
  }
  if (const auto found = selected_column();
      found != view_->columns().end() &&
      found->stat != view_->columns()[view_->current_column()].stat) {
    view_->set_current_column(static_cast<std::size_t>(found - view_->columns().begin()));
  }
}

void CalendarPanel::set_columns(const std::vector<CalendarColumn>& columns) {
  view_->set_columns(columns);
  add_branch_->setEnabled(!columns.empty());
}

void CalendarPanel::add(const CalendarColumn& column) {
  std::vector<CalendarColumn> columns = view_->columns();
  const auto index = static_cast<std::size_t>(std::ranges::find(columns, column) - columns.begin());
  if (index == columns.size()) {
    columns.push_back(column);
  }
  pin_->setChecked(true);
  set_columns(columns);
  view_->set_current_column(index);
}

void CalendarPanel::remove(std::size_t column) {
  std::vector<CalendarColumn> columns = view_->columns();
  columns.erase(columns.begin() + static_cast<std::ptrdiff_t>(column));
  pin_->setChecked(true);
  set_columns(columns);
}

void CalendarPanel::list_branches(QMenu& menu) {
  constexpr std::size_t most_listed = 24;
  menu.clear();
  if (view_->columns().empty()) {
    return;
  }
  const Document& document = cursor_->document();
  const StatName stat = view_->columns()[view_->current_column()].stat;
  std::vector<BranchId> branches =
      nearby_branches(document, cursor_->moment().branch, cursor_->viewer().has_value());
  const bool has_more = branches.size() > most_listed;
  branches.resize(std::min(branches.size(), most_listed));
  std::ranges::sort(branches);
  for (const BranchId id : branches) {
    const Branch& branch = document.branch(id);
    menu.addAction(swatch(theme_of(palette()).of_branch(branch)),
                   without_mnemonics(to_qt(branch.label.name)), this, [this, stat, id] {
                     add({stat, id});
                   });
  }
  if (has_more) {
    menu.addAction(tr("Go to any other branch to find it here"))->setEnabled(false);
  }
}

}  // namespace elsewhen::ide
