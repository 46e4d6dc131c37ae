#include "ide/compare_panel.h"

#include <algorithm>

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QTableView>
#include <QToolButton>
#include <QVBoxLayout>

#include "ide/controls.h"
#include "ide/elided_label.h"
#include "ide/icons.h"

#include "compare_side.h"
#include "comparison.h"
#include "difference_model.h"

namespace elsewhen::ide {
namespace {

/// Its parent, or else the newest branch that leaves it, or else the root before or after it.
BranchId counterpart_of(const Document& document, BranchId branch) {
  if (const auto& fork = document.branch(branch).fork) {
    return fork->parent;
  }
  if (!document.children(branch).empty()) {
    return document.children(branch).back();
  }
  const auto other = std::ranges::find_if(
      document.branches(), [&](const Branch& one) { return !one.fork && one.id != branch; });
  return other == document.branches().end() ? branch : other->id;
}

QString summary_of(std::size_t differences, const Moment& left, const Moment& right) {
  if (left == right) {
    return QObject::tr("Choose another branch or turn for one side.");
  }
  if (differences <= 1) {
    return differences == 0 ? QObject::tr("No differences") : QObject::tr("1 difference");
  }
  return QObject::tr("%L1 differences").arg(differences);
}

}  // namespace

ComparePanel::ComparePanel(Cursor& cursor, QWidget* parent)
    : QWidget(parent),
      cursor_(&cursor),
      left_(new CompareSide(cursor.document(), "left", cursor.moment())),
      right_(new CompareSide(cursor.document(), "right", cursor.moment())),
      model_(new DifferenceModel(this)),
      table_(new QTableView),
      summary_(new ElidedLabel("summary", "heading")),
      lane_(new Lane(this)) {
  setObjectName("compare_panel");
  right_->view().share_layout(left_->view());
  auto* boards = new QWidget;
  auto* row = new QHBoxLayout(boards);
  row->setContentsMargins(0, 0, 0, 0);
  row->setSpacing(2);
  for (CompareSide* side : {left_, right_}) {
    row->addWidget(side, 1);
    connect(side, &CompareSide::chosen, this, &ComparePanel::keep_choice);
    connect(side, &CompareSide::loaded, this, &ComparePanel::list_differences);
    connect(&side->view(), &BoardView::chosen, this,
            [this](const std::optional<EntityId>& entity) { cursor_->select_entity(entity); });
  }
  set_up_table();
  auto* list = new QWidget;
  auto* below = new QVBoxLayout(list);
  below->setContentsMargins(0, 0, 0, 0);
  below->setSpacing(0);
  below->addWidget(make_bar());
  below->addWidget(table_, 1);

  auto* splitter = new QSplitter(Qt::Vertical);
  splitter->setChildrenCollapsible(false);
  splitter->addWidget(boards);
  splitter->addWidget(list);
  splitter->setSizes({6500, 3500});
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->addWidget(splitter);

  connect(&cursor, &Cursor::comparison_wanted, this, &ComparePanel::compare);
  connect(&cursor, &Cursor::selection_changed, this, &ComparePanel::show_selection);
  connect(&cursor, &Cursor::moment_changed, this, [this] {
    is_behind_cursor_ = together_->isChecked();
    load();
  });
  connect(&cursor.document(), &Document::history_changed, this, [this] {
    if (isVisible()) {
      left_->list_branches();
      right_->list_branches();
    }
  });
}

QWidget* ComparePanel::make_bar() {
  first_ = tool_button(icons::branch(), tr("First difference"),
                       tr("Go to the first turn after which the two branches' worlds differ"));
  first_->setObjectName("first_difference");
  connect(first_, &QToolButton::clicked, this, [this] {
    if (is_searching_) {
      set_searching(false);
    } else {
      find_first_difference();
    }
  });
  together_ =
      tool_button(icons::next(), tr("Step together"), tr("Let both sides follow the cursor"));
  together_->setObjectName("step_together");
  together_->setCheckable(true);
  together_->setChecked(true);
  connect(together_, &QToolButton::toggled, this, [this](bool together) {
    is_behind_cursor_ = together;
    load();
  });
  auto* bar = new Bar;
  bar->add(summary_, 1);
  bar->add(together_);
  bar->add(first_);
  return bar;
}

void ComparePanel::set_up_table() {
  table_->setObjectName("differences");
  table_->setAccessibleName(tr("Differences"));
  table_->setProperty("keeps_keys", true);
  table_->setModel(model_);
  table_->setSelectionBehavior(QAbstractItemView::SelectRows);
  table_->setSelectionMode(QAbstractItemView::SingleSelection);
  table_->setTabKeyNavigation(false);
  table_->setShowGrid(false);
  table_->setWordWrap(false);
  table_->setMinimumHeight(44);
  table_->setStyleSheet("QTableView::item { padding-left: 5px; }");
  table_->verticalHeader()->hide();
  table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
  table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
  table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
  table_->horizontalHeader()->setHighlightSections(false);
  table_->horizontalHeader()->setTextElideMode(Qt::ElideMiddle);
  connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
          [this](const QItemSelection& rows) {
            if (!rows.empty() && !is_showing_selection_) {
              const Difference one = model_->all()[static_cast<std::size_t>(rows.front().top())];
              cursor_->select_entity(one.entity, one.key);
            }
          });
}

Moment ComparePanel::left() const {
  return left_->moment();
}

Moment ComparePanel::right() const {
  return right_->moment();
}

void ComparePanel::showEvent(QShowEvent* /*event*/) {
  left_->list_branches();
  right_->list_branches();
  load();
  show_selection();
}

void ComparePanel::compare(const Moment& left, const Moment& right) {
  const bool is_on_left = cursor_->moment().branch == left.branch && left.branch != right.branch;
  // The sides follow the cursor as it goes, so they are set again afterwards.
  const auto show_both = [this, left, right] {
    left_->set_moment(left);
    right_->set_moment(right);
    keep_choice();
  };
  show_both();
  cursor_->go(is_on_left ? left : right);
  show_both();
}

void ComparePanel::keep_choice() {
  set_searching(false);
  is_chosen_ = true;
  is_behind_cursor_ = false;
  lead_ = right().turn.number - left().turn.number;
  is_outdated_ = true;
  load();
}

void ComparePanel::choose_branches() {
  const Moment& now = cursor_->moment();
  const BranchId other = counterpart_of(cursor_->document(), now.branch);
  // The older branch is on the left, so that the sides stay put as the cursor goes between them.
  left_->set_moment(cursor_->document().end_of_turn(std::min(other, now.branch), now.turn));
  right_->set_moment(cursor_->document().end_of_turn(std::max(other, now.branch), now.turn));
  lead_ = other == now.branch ? 1 : 0;
}

void ComparePanel::follow_cursor() {
  if (!std::exchange(is_behind_cursor_, false)) {
    return;
  }
  is_outdated_ = true;
  const Document& document = cursor_->document();
  const Moment now = cursor_->moment();
  if (!is_chosen_) {
    choose_branches();
  }
  const bool leads_left = left().branch == now.branch && right().branch != now.branch;
  const Turn left_turn(now.turn.number - (leads_left ? 0 : lead_));
  const auto follow = [&](CompareSide& side, Turn turn) {
    const Moment same{side.moment().branch, now.turn, now.tick};
    const bool is_shared =
        turn == now.turn && document.as_recorded(same) == document.as_recorded(now);
    const bool is_inside = now != document.end_of_turn(now.branch, now.turn);
    side.set_moment(is_shared && is_inside ? same : document.end_of_turn(same.branch, turn));
  };
  follow(*left_, left_turn);
  follow(*right_, Turn(left_turn.number + lead_));
}

void ComparePanel::load() {
  if (!isVisible()) {
    return;
  }
  follow_cursor();
  first_->setEnabled(left().branch != right().branch);
  // One pair at a time: the frames that are being compared keep their worlds from the viewers.
  if (!is_loading_ && std::exchange(is_outdated_, false)) {
    is_loading_ = true;
    left_->load();
    right_->load();
  }
}

void ComparePanel::list_differences() {
  if (left_->is_loading() || right_->is_loading()) {
    return;
  }
  const auto give_up = [this] {
    model_->show({}, tr("Left"), tr("Right"));
    summary_->setText(tr("These moments cannot be read. See Problems."));
    finish_loading();
  };
  if (!left_->frame() || !right_->frame()) {
    give_up();
    return;
  }
  auto job = [this, one = left_->frame(), other = right_->frame()]() mutable -> Lane::Sequel {
    // The frames go with this call, and do not wait for the job to be destroyed.
    const FramePointer left = std::move(one);
    const FramePointer right = std::move(other);
    return [this, found = telling_differences(*left->world, *right->world), from = left->moment,
            to = right->moment]() mutable {
      summary_->setText(summary_of(found.size(), from, to));
      model_->show(std::move(found), cursor_->document().name(from), cursor_->document().name(to));
      finish_loading();
    };
  };
  lane_->post(this, std::move(job), [this, give_up](const std::exception& failure) {
    cursor_->document().problems().add(problem_from(failure));
    give_up();
  });
}

void ComparePanel::finish_loading() {
  is_loading_ = false;
  show_selection();
  load();
}

void ComparePanel::show_selection() {
  if (!isVisible()) {
    return;
  }
  const Selection& selection = cursor_->selection();
  BoardMarks marks{.selected = selection.entity};
  int selected_row = -1;
  for (int row = 0; const Difference& one : model_->all()) {
    if (marks.changed.empty() || marks.changed.back() != one.entity) {
      marks.changed.push_back(one.entity);
    }
    if (one.entity == selection.entity && (selected_row < 0 || one.key == selection.key)) {
      selected_row = row;
    }
    ++row;
  }
  left_->view().set_marks(marks);
  right_->view().set_marks(std::move(marks));

  const QScopedValueRollback showing(is_showing_selection_, true);
  if (selected_row < 0) {
    table_->clearSelection();
  } else {
    table_->setCurrentIndex(model_->index(selected_row, 0));
  }
}

void ComparePanel::set_searching(bool searching) {
  ++search_;
  is_searching_ = searching;
  first_->setText(searching ? tr("Stop searching") : tr("First difference"));
}

void ComparePanel::find_first_difference() {
  follow_cursor();
  set_searching(true);
  search_from(left().branch, right().branch, Turn(0));
}

void ComparePanel::search_from(BranchId left, BranchId right, Turn turn) {
  // In short stretches, so that other readers get their turn and it can be stopped.
  constexpr std::int64_t stretch = 1000;
  Document& document = cursor_->document();
  const Turn end = std::min(document.branch(left).tip.turn, document.branch(right).tip.turn);
  const Turn last = std::min(end, Turn(turn.number + stretch));
  const auto conclude = [=, this, &document, search = search_](const std::optional<Turn>& found) {
    if (search != search_) {
      return;
    }
    if (found) {
      compare(document.end_of_turn(left, *found), document.end_of_turn(right, *found));
      Q_EMIT cursor_->said(tr("The worlds first differ after turn %1.").arg(found->number));
    } else if (last < end) {
      summary_->setText(tr("The same up to turn %L1…").arg(last.number));
      search_from(left, right, last.next());
    } else {
      set_searching(false);
      summary_->setText(tr("The same in every turn up to %L1").arg(end.number));
      Q_EMIT cursor_->said(tr("The worlds are the same in every turn that both branches have."));
    }
  };
  document.read(
      this, "first difference",
      [=](Match& match) {
        return [conclude, found = first_difference(match, left, right, turn, last)] {
          conclude(found);
        };
      },
      [this](const std::exception& failure) {
        set_searching(false);
        cursor_->document().problems().add(problem_from(failure));
      });
}

}  // namespace elsewhen::ide
