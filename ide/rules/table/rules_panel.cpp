#include "ide/rules_panel.h"

#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QShortcut>
#include <QToolButton>
#include <QVBoxLayout>

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/text.h"

#include "decks/rule_words.h"
#include "rule_commands.h"
#include "rule_menus.h"
#include "rules_table.h"
#include "write_lock.h"

namespace elsewhen::ide {
namespace {

/// `lock` says why it cannot be used, and is empty if it can.
void enable(QWidget& control, const QString& lock, const QString& purpose) {
  control.setEnabled(lock.isEmpty());
  control.setToolTip(as_typed(lock.isEmpty() ? purpose : lock));
}

}  // namespace

RulesPanel::RulesPanel(Cursor& cursor, QWidget* parent)
    : QWidget(parent),
      cursor_(&cursor),
      commands_(new RuleCommands(cursor, *this)),
      table_(new RulesTable(cursor, *commands_, *new RuleMenus(cursor, *commands_, *this))),
      new_rule_(tool_button(icons::add(), tr("New rule"), {})),
      new_card_(tool_button(line_icon("M6 3H18V21H6ZM12 9V15M9 12H15"), tr("New card"), {})),
      why_not_(tool_button(line_icon("M8 9A4 4 0 1 1 13.5 12.7C12.5 13.2 12 14 12 15M12 19V19.1"),
                           tr("Why not?"), {})),
      save_(tool_button(icons::folder(), tr("Save to game"), {})),
      locked_(plain_label({}, "muted")),
      filter_(new QLineEdit),
      search_(new QLineEdit) {
  setObjectName("rules_panel");
  set_up_buttons();
  set_up_fields();
  locked_->setObjectName("rules_locked");
  locked_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

  auto* bar = new Bar;
  for (QToolButton* button : {new_rule_, new_card_, why_not_, save_}) {
    button->setMinimumWidth(26);
    bar->add(button);
  }
  bar->add(locked_, 1);
  bar->add(filter_, 3);
  bar->add(search_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addWidget(bar);
  column->addWidget(table_, 1);
  setFocusProxy(table_);

  const auto keep_up = [this] {
    if (isVisible()) {
      enable_controls();
    }
  };
  connect(&cursor, &Cursor::frame_changed, this, keep_up);
  connect(&cursor, &Cursor::selection_changed, this, keep_up);
}

void RulesPanel::set_up_buttons() {
  new_rule_->setObjectName("new_rule");
  connect(new_rule_, &QToolButton::clicked, this, [this] { commands_->define_rule({}); });

  new_card_->setObjectName("new_card");
  auto* kinds = new QMenu(this);
  kinds->setObjectName("new_card_menu");
  for (const auto& [kind, text] : {std::pair(CardKind::action, tr("Action: it changes the world")),
                                   std::pair(CardKind::prereq, tr("Prereq: it must be true")),
                                   std::pair(CardKind::trigger, tr("Trigger: it wakes a rule"))}) {
    QAction* action = kinds->addAction(text);
    action->setObjectName("new_" + to_qt(kind_name(kind)));
    connect(action, &QAction::triggered, this, [this, of = kind] { commands_->new_card(of); });
  }
  connect(new_card_, &QToolButton::clicked, this,
          [this, kinds] { kinds->popup(new_card_->mapToGlobal(new_card_->rect().bottomLeft())); });

  why_not_->setObjectName("rule_why_not");
  connect(why_not_, &QToolButton::clicked, this,
          [this] { Q_EMIT cursor_->why_not_wanted(Text(cursor_->selection().rule)); });
  save_->setObjectName("save_decks");
  connect(save_, &QToolButton::clicked, commands_, &RuleCommands::save_to_game);
}

void RulesPanel::set_up_fields() {
  filter_->setObjectName("rule_filter");
  filter_->setPlaceholderText(tr("Filter the rules"));
  filter_->setAccessibleName(tr("Filter the rules"));
  filter_->setToolTip(
      tr("By name, subject, event or card, or “move”, “modifier”, “before” or “off”"));
  filter_->setClearButtonEnabled(true);
  filter_->setMinimumWidth(60);
  filter_->setMaximumWidth(200);
  filter_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  connect(filter_, &QLineEdit::textChanged, table_, &RulesTable::filter);
  connect(filter_, &QLineEdit::returnPressed, table_, qOverload<>(&QWidget::setFocus));

  search_->setObjectName("stock_search");
  search_->setPlaceholderText(tr("Search the stock"));
  search_->setAccessibleName(tr("Search the stock of cards"));
  search_->setClearButtonEnabled(true);
  search_->setFixedWidth(150);
  connect(search_, &QLineEdit::textChanged, table_, &RulesTable::search);
  connect(search_, &QLineEdit::returnPressed, table_, &RulesTable::focus_stock);
  connect(table_, &RulesTable::search_in_the_way, search_, &QLineEdit::clear);
  auto* find = new QShortcut(QKeySequence::Find, this);
  find->setContext(Qt::WidgetWithChildrenShortcut);
  connect(find, &QShortcut::activated, search_, qOverload<>(&QWidget::setFocus));
}

void RulesPanel::enable_controls() {
  const QString lock = deck_lock(*cursor_);
  enable(*new_rule_, lock, tr("Make a rule with empty decks"));
  enable(*new_card_, lock, tr("Start a card in the code"));
  enable(*save_, lock,
         tr("Write these rules and decks to decks.json in the game's folder. The code is left as "
            "it is."));
  enable(*why_not_, cursor_->selection().rule.empty() ? tr("Select a rule first.") : QString(),
         tr("Ask why the selected rule did or did not fire in this turn"));
  locked_->setText(lock.isEmpty() || !cursor_->frame() ? QString() : tr("Read-only"));
  locked_->setToolTip(as_typed(lock));
}

void RulesPanel::showEvent(QShowEvent* /*event*/) {
  enable_controls();
}

QRect RulesPanel::rule_rect(const Text& rule) {
  table_->catch_up();
  return table_->reveal({Spot::Part::rule, rule});
}

QRect RulesPanel::deck_rect(const Text& rule, CardKind kind) {
  table_->catch_up();
  return table_->reveal({Spot::Part::deck, rule, kind});
}

QRect RulesPanel::card_rect(const Text& rule, const Text& card) {
  table_->catch_up();
  return table_->reveal(table_->scene().find(rule, card));
}

QRect RulesPanel::stock_card_rect(const Text& card) {
  return card_rect({}, card);
}

QRect RulesPanel::stock_rect() {
  table_->catch_up();
  return table_->scene().layout.stock_area();
}

QString RulesPanel::summary(const Text& rule) {
  table_->catch_up();
  const TableScene& scene = table_->scene();
  const RuleEntry* entry = find_rule(scene.rules, rule);
  return entry == nullptr ? QString() : rule_summary(*scene.game, *entry);
}

int RulesPanel::runs(const Text& rule, const Text& card) {
  table_->catch_up();
  return table_->scene().runs_of(rule, card);
}

}  // namespace elsewhen::ide
