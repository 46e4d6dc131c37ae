#include "rule_dialog.h"

#include <algorithm>
#include <set>

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

#include "elsewhen/rulebook.h"
#include "elsewhen/stats.h"

#include "ide/controls.h"
#include "ide/text.h"

#include "decks/rule_fields.h"

namespace elsewhen::ide {
namespace {

std::vector<Text> types_in(const World& world) {
  std::set<Text> types;
  for (const EntityId& entity : world.entities()) {
    if (const Value& type = world.get(entity, keys::type); type.is(ValueType::text)) {
      types.insert(type.as_text());
    }
  }
  std::vector<Text> all(types.begin(), types.end());
  all.insert(all.end(), {kinds::thing, kinds::place, kinds::portal, kinds::character});
  return all;
}

std::vector<Text> events_in(const RuleList& rules) {
  std::vector<Text> all{events::each_turn, events::turn_start,  events::turn_end, events::created,
                        events::destroyed, events::moved,       events::changed,  events::paid,
                        events::move,      events::before_move, events::view};
  for (const RuleEntry& rule : rules) {
    for (const Text& event : rule.when) {
      if (std::ranges::count(all, event) == 0) {
        all.push_back(event);
      }
    }
  }
  std::erase(all, events::modifier);
  for (const Text& event : std::vector(all)) {
    const Text before = std::string(events::before) + event.str();
    if (!events::is_built_in(event) && !event.view().starts_with(events::before) &&
        std::ranges::count(all, before) == 0) {
      all.push_back(before);
    }
  }
  return all;
}

void offer(QComboBox& box, const std::vector<Text>& choices, const QString& text) {
  box.setEditable(true);
  box.setInsertPolicy(QComboBox::NoInsert);
  // Completing in line would turn a new name into the known one that it is the start of.
  box.setCompleter(nullptr);
  for (const Text& choice : choices) {
    box.addItem(to_qt(choice));
  }
  box.setCurrentIndex(-1);
  box.setEditText(text);
}

QLabel* advice(const QString& text) {
  QLabel* label = plain_label(text, "muted");
  label->setWordWrap(true);
  return label;
}

}  // namespace

RuleDialog::RuleDialog(const World& world, const Text& rule, QWidget* parent)
    : QDialog(parent),
      rules_(read_rules(world)),
      before_{.name = {}, .when = {events::each_turn}, .priority = 0},
      name_(new QLineEdit),
      on_(new QComboBox),
      when_(new QComboBox),
      watch_(new QLineEdit),
      priority_(new QSpinBox),
      objection_(plain_label({}, "heading")) {
  if (const RuleEntry* found = find_rule(rules_, rule)) {
    before_ = *found;
  }
  setObjectName("rule_dialog");
  setWindowTitle(is_new() ? tr("New rule") : tr("Edit rule"));
  setAttribute(Qt::WA_DeleteOnClose);
  setMinimumWidth(420);
  fill_fields(world);
  lay_out();
}

void RuleDialog::fill_fields(const World& world) {
  name_->setObjectName("rule_name");
  name_->setText(to_qt(before_.name));
  name_->setEnabled(is_new());
  on_->setObjectName("rule_on");
  offer(*on_, types_in(world), field_text(before_.on));
  on_->lineEdit()->setPlaceholderText(tr("the world, or the event's own subject"));
  when_->setObjectName("rule_when");
  offer(*when_, events_in(rules_), join_names(before_.when));
  when_->setEnabled(!before_.is_modifier());
  watch_->setObjectName("rule_watch");
  watch_->setText(field_text(before_.watch));
  watch_->setPlaceholderText(tr("nothing: it never sleeps"));
  watch_->setEnabled(!before_.is_modifier());
  constexpr int highest = 1'000'000;
  priority_->setObjectName("rule_priority");
  priority_->setRange(-highest, highest);
  first_priority_ =
      static_cast<int>(std::clamp<double>(before_.priority.as_real(), -highest, highest));
  priority_->setValue(first_priority_);
}

void RuleDialog::lay_out() {
  objection_->setObjectName("rule_objection");
  objection_->setWordWrap(true);

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  QPushButton* ok =
      buttons->addButton(is_new() ? tr("Make rule") : tr("Change"), QDialogButtonBox::AcceptRole);
  ok->setObjectName("rule_ok");
  ok->setProperty("role", "primary");
  ok->setDefault(true);
  connect(buttons, &QDialogButtonBox::accepted, this, &RuleDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &RuleDialog::reject);

  auto* form = new QFormLayout(this);
  form->addRow(tr("&Name"), name_);
  form->addRow(tr("&On"), on_);
  form->addRow(QString(), advice(tr("Types or kinds, “name: heap” or “members: red”.")));
  form->addRow(tr("&When"), when_);
  form->addRow(QString(),
               advice(tr("Events, with commas. “turn” is once each turn, and “before "
                         "hit” runs ahead of the event “hit”. “view” makes it a facade.")));
  form->addRow(tr("Wa&tch"), watch_);
  form->addRow(QString(),
               advice(tr("It sleeps until one of these changes: “energy, world.weather”, "
                         "or nearby with “location, within: 2”.")));
  form->addRow(tr("&Priority"), priority_);
  form->addRow(QString(), advice(tr("Higher goes first.")));
  form->addRow(objection_);
  form->addRow(buttons);
}

Text RuleDialog::name() const {
  return is_new() ? name_->text().trimmed().toStdString() : before_.name;
}

std::vector<Stat> RuleDialog::stats() const {
  std::vector<Stat> changed;
  if (on_->currentText() != field_text(before_.on)) {
    changed.push_back({keys::on, parse_subjects(on_->currentText())});
  }
  if (when_->currentText() != join_names(before_.when)) {
    changed.push_back({keys::when, name_list(split_names(when_->currentText()))});
  }
  if (watch_->text() != field_text(before_.watch)) {
    changed.push_back({keys::watch, parse_watch(watch_->text())});
  }
  if (priority_->value() != first_priority_) {
    changed.push_back({keys::priority, priority_->value()});
  }
  return changed;
}

void RuleDialog::accept() {
  if (name().empty()) {
    objection_->setText(tr("Give the rule a name."));
  } else if (is_new() && find_rule(rules_, name()) != nullptr) {
    objection_->setText(tr("There is a rule called %1 already.").arg(to_qt(name())));
  } else if (split_names(when_->currentText()).empty()) {
    objection_->setText(tr("Say when it runs, such as “turn”."));
  } else {
    QDialog::accept();
  }
}

}  // namespace elsewhen::ide
