#include "ide/inspector_panel.h"

#include <algorithm>

#include <QLabel>
#include <QMenu>
#include <QToolButton>
#include <QVBoxLayout>

#include "elsewhen/error.h"
#include "elsewhen/stats.h"

#include "ide/icons.h"
#include "ide/text.h"
#include "ide/viewing.h"

#include "engine_stats.h"
#include "entity_picker.h"
#include "nameplate.h"
#include "new_stat_form.h"
#include "selected_entity.h"
#include "stats_view.h"
#include "why/why_not.h"
#include "why/why_view.h"

namespace elsewhen::ide {
namespace {

QMenu* self_deleting_menu(const char* name, QWidget* parent) {
  auto* menu = new QMenu(parent);
  menu->setObjectName(name);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  return menu;
}

QToolButton* add_button(Bar& bar, const char* name, QAction* action) {
  QToolButton* button = tool_button({}, {}, action->text());
  button->setObjectName(name);
  button->setDefaultAction(action);
  bar.add(button);
  return button;
}

QLabel* make_preview_remark() {
  QLabel* remark = plain_label({}, "muted");
  remark->setObjectName("preview_remark");
  remark->setToolTip(QObject::tr(
      "A turn's opening is recorded with its first move. The inspector shows the record."));
  remark->setWordWrap(true);
  remark->setContentsMargins(8, 3, 8, 3);
  remark->hide();
  return remark;
}

/// In a stat of that entity that the inspector lists, or in what it contains.
bool differ_in(const World& one, const World& other, const EntityId& entity) {
  const auto has_more = [&entity](const World& world, const World& rest) {
    return std::ranges::any_of(world.stats(entity), [&](const Stat& stat) {
      return !is_bookkeeping(stat.key) && rest.get(entity, stat.key) != stat.value;
    });
  };
  return has_more(one, other) || has_more(other, one) ||
         !std::ranges::equal(one.contents(entity), other.contents(entity));
}

/// `refusal` says why it cannot be used, if that is not plain to see. The action's data is its
/// usual tooltip.
void enable(QAction& action, bool applies, const QString& refusal = {}) {
  action.setEnabled(applies && refusal.isEmpty());
  action.setToolTip(refusal.isEmpty() ? action.data().toString() : as_typed(refusal));
}

}  // namespace

struct InspectorPanel::Parts {
  Nameplate* nameplate;
  StatsView* stats;
  NewStatForm* form;
  WhyView* why_view;
  QLabel* remark = make_preview_remark();

  QAction* why = nullptr;
  QAction* why_not = nullptr;
  QAction* chart = nullptr;
  QAction* calendar = nullptr;
  QAction* view_as = nullptr;
  QAction* edit = nullptr;
  QAction* add = nullptr;
  QAction* remove = nullptr;
  QAction* bookkeeping = nullptr;

  QToolButton* why_not_button = nullptr;
  QToolButton* chart_button = nullptr;
  QToolButton* calendar_button = nullptr;
};

InspectorPanel::InspectorPanel(Cursor& cursor, QWidget* parent)
    : QWidget(parent),
      cursor_(&cursor),
      parts_(std::make_unique<Parts>(Parts{new Nameplate(cursor.document().problems()),
                                           new StatsView(cursor), new NewStatForm(cursor, this),
                                           new WhyView(cursor, this)})) {
  make_actions();
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->setSizeConstraint(QLayout::SetNoConstraint);
  column->addWidget(make_heading());
  column->addWidget(make_tools());
  column->addWidget(parts_->form);
  column->addWidget(parts_->stats, 1);
  column->addWidget(parts_->remark);
  column->addWidget(parts_->why_view);
  setMinimumSize(160, 120);
  enable_actions();

  connect(&cursor, &Cursor::frame_changed, this, &InspectorPanel::catch_up);
  connect(&cursor, &Cursor::selection_changed, this, &InspectorPanel::catch_up);
  connect(&cursor, &Cursor::viewer_changed, this, [this] {
    parts_->form->hide();
    enable_actions();
  });
  connect(&cursor, &Cursor::offer_changed, this, &InspectorPanel::remark_on_preview);
  connect(parts_->stats, &QWidget::customContextMenuRequested, this, &InspectorPanel::offer_menu);
}

InspectorPanel::~InspectorPanel() = default;

void InspectorPanel::make_actions() {
  const auto make = [this](const QIcon& icon, const QString& text, const QString& tooltip,
                           const auto& work) {
    auto* action = new QAction(icon, text, this);
    action->setData(tooltip);
    action->setToolTip(tooltip);
    connect(action, &QAction::triggered, this, work);
    return action;
  };
  const auto key = [this] { return cursor_->selection().key; };
  Parts& parts = *parts_;
  parts.why = make({}, tr("Why?"), tr("Go to the effect that gave the stat its value (W)"),
                   [this, key] { Q_EMIT cursor_->why_wanted(selected_entity(*cursor_), key()); });
  parts.why_not = make({}, tr("Why not?"), tr("Ask why a rule did not fire in this turn"), [this] {
    QMenu* menu = self_deleting_menu("why_not_menu", this);
    list_rules(*menu);
    const QToolButton* button = parts_->why_not_button;
    menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
  });
  parts.chart = make(line_icon("M4 4V20H20M7 15L11 10L14 13L20 6"), tr("Chart"),
                     tr("Chart this stat over the turns"), [this, key] {
                       Q_EMIT cursor_->chart_wanted(selected_entity(*cursor_), key());
                     });
  parts.calendar = make(line_icon("M4 6H20V20H4ZM4 11H20M8 3V7M16 3V7"), tr("Calendar"),
                        tr("Give this stat a column in the calendar"), [this, key] {
                          Q_EMIT cursor_->calendar_wanted(selected_entity(*cursor_), key());
                        });
  parts.view_as =
      make(line_icon("M2 8C8 6 16 6 22 8C22 19 15 18 12 14C9 18 2 19 2 8ZM6 11H9M15 11H18"),
           tr("View as this"), tr("Show only what this one can see"),
           [this] { cursor_->view_as(selected_entity(*cursor_)); });
  parts.edit = make(line_icon("M4 20L5 15L16 4L20 8L9 19ZM14 6L18 10"), tr("Edit"),
                    tr("Edit this stat (Enter)"), [this, key] { parts_->stats->edit_stat(key()); });
  parts.add =
      make(icons::add(), tr("Add a stat"), tr("Add a stat"), [this] { parts_->form->open(); });
  parts.remove = make(icons::remove(), tr("Remove"), tr("Remove this stat (Delete)"),
                      [this, key] { parts_->stats->remove_stat(key()); });
  parts.bookkeeping =
      make(line_icon("M2 12C7 4 17 4 22 12C17 20 7 20 2 12ZM9 12A3 3 0 1 0 15 12A3 3 0 1 0 9 12"),
           tr("Show the engine's stats"), tr("Show the engine's stats"),
           [this](bool shown) { parts_->stats->show_bookkeeping(shown); });
  parts.bookkeeping->setCheckable(true);
}

QWidget* InspectorPanel::make_heading() {
  auto* picker = new EntityPicker(*cursor_);
  picker->setObjectName("entity_picker");
  picker->setPlaceholderText(tr("Find…"));
  picker->setToolTip(tr("Inspect anything by its name. Enter alone leads back to the world."));
  picker->setMaximumWidth(220);
  picker->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  connect(picker, &EntityPicker::picked, this, [this, picker](const EntityId& picked) {
    picker->clear();
    parts_->stats->setFocus();
    cursor_->select_entity(picked);
  });
  connect(picker, &EntityPicker::emptied, this, [this] { cursor_->select_entity(std::nullopt); });
  auto* bar = new Bar;
  bar->add(parts_->nameplate, 2);
  add_button(*bar, "view_as_entity", parts_->view_as);
  bar->add(picker, 1);
  return bar;
}

QWidget* InspectorPanel::make_tools() {
  auto* bar = new Bar;
  bar->layout()->setContentsMargins(4, 0, 4, 1);
  bar->layout()->setSpacing(0);
  add_button(*bar, "why_button", parts_->why);
  parts_->why_not_button = add_button(*bar, "why_not_button", parts_->why_not);
  parts_->chart_button = add_button(*bar, "chart_stat", parts_->chart);
  parts_->calendar_button = add_button(*bar, "calendar_stat", parts_->calendar);
  bar->add_space();
  add_button(*bar, "edit_stat", parts_->edit);
  add_button(*bar, "add_stat", parts_->add);
  add_button(*bar, "remove_stat", parts_->remove);
  add_button(*bar, "engine_stats", parts_->bookkeeping);
  return bar;
}

QString InspectorPanel::answer() const {
  return parts_->why_view->plain_text();
}

QRect InspectorPanel::value_area(const Key& key) const {
  return parts_->stats->visualRect(parts_->stats->stats().find(key));
}

bool InspectorPanel::is_lit(const Key& key) const {
  const StatsModel& stats = parts_->stats->stats();
  return stats.find(key).isValid() && stats.row(stats.find(key)).lit;
}

void InspectorPanel::showEvent(QShowEvent* /*event*/) {
  catch_up();
}

void InspectorPanel::resizeEvent(QResizeEvent* /*event*/) {
  constexpr int bars_and_two_stats = 118;
  parts_->why_view->limit_height(std::max(height() - bars_and_two_stats, height() / 3));
  constexpr int room_for_words = 420;
  for (QToolButton* button : {parts_->chart_button, parts_->calendar_button}) {
    button->setToolButtonStyle(width() < room_for_words ? Qt::ToolButtonIconOnly
                                                        : Qt::ToolButtonTextBesideIcon);
  }
}

void InspectorPanel::catch_up() {
  if (isVisible() && cursor_->frame()) {
    parts_->nameplate->show_entity(*cursor_->frame(), selected_entity(*cursor_));
    parts_->stats->refresh();
    remark_on_preview();
    enable_actions();
  }
}

void InspectorPanel::remark_on_preview() {
  if (!isVisible()) {
    return;
  }
  const std::optional<Offer>& offer = cursor_->offer();
  const bool differs =
      offer && offer->preview &&
      differ_in(*offer->preview, *cursor_->frame()->world, selected_entity(*cursor_));
  if (differs) {
    parts_->remark->setText(
        tr("The board is ahead, at the start of turn %1.").arg(offer->turn.number));
  }
  parts_->remark->setVisible(differs);
}

void InspectorPanel::enable_actions() {
  const FramePointer& frame = cursor_->frame();
  const EntityId entity = selected_entity(*cursor_);
  const Key& key = cursor_->selection().key;
  const Value& value = frame ? frame->world->get(entity, key) : nil;
  const bool exists = frame && frame->world->exists(entity);
  const QString refusal = why_not_editable(*cursor_);
  enable(*parts_->why, frame != nullptr);
  enable(*parts_->why_not, true, frame && frame->game->playable ? view_lock(*cursor_) : refusal);
  enable(*parts_->view_as, exists && entity != world_entity && cursor_->viewer() != entity);
  enable(*parts_->chart, value.is_number());
  enable(*parts_->calendar, !key.empty());
  enable(*parts_->add, exists, refusal);
  for (QAction* action : {parts_->edit, parts_->remove}) {
    enable(*action, !value.is_nil() && !is_set_by_engine(key), refusal);
  }
}

void InspectorPanel::offer_menu(QPoint at) {
  QMenu* menu = self_deleting_menu("stat_menu", this);
  menu->addAction(parts_->why);
  QMenu* rules = menu->addMenu(parts_->why_not->text());
  rules->setEnabled(parts_->why_not->isEnabled());
  list_rules(*rules);
  menu->addActions({parts_->chart, parts_->calendar, parts_->view_as});
  menu->addSeparator();
  menu->addActions({parts_->edit, parts_->add, parts_->remove, parts_->bookkeeping});
  menu->popup(parts_->stats->viewport()->mapToGlobal(at));
}

void InspectorPanel::list_rules(QMenu& menu) {
  if (!cursor_->frame()) {
    return;
  }
  try {
    for (const Text& rule : rules_for(*cursor_->frame()->world, selected_entity(*cursor_))) {
      menu.addAction(without_mnemonics(to_qt(rule)), this,
                     [this, rule] { Q_EMIT cursor_->why_not_wanted(rule); });
    }
  } catch (const Error& failure) {
    cursor_->document().problems().add(problem_from(failure, cursor_->moment()));
  }
  if (menu.isEmpty()) {
    menu.addAction(tr("No rule runs on this"))->setEnabled(false);
  }
}

}  // namespace elsewhen::ide
