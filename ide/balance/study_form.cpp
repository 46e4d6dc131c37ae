#include "study_form.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

#include "elsewhen/players.h"

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/path_dialog.h"
#include "ide/text.h"

namespace elsewhen::ide {
namespace {

QSpinBox* number_field(const char* name, int least, int value) {
  auto* field = new QSpinBox;
  field->setObjectName(name);
  field->setRange(least, StudyRequest::most_matches);
  field->setValue(value);
  return field;
}

QLineEdit* text_field(const char* name, const QString& placeholder) {
  auto* field = new QLineEdit;
  field->setObjectName(name);
  field->setPlaceholderText(placeholder);
  return field;
}

std::vector<std::string> list_in(const QString& text, decltype(split_list)* split = split_list) {
  return text.trimmed().isEmpty() ? std::vector<std::string>{} : split(text.toStdString());
}

}  // namespace

StudyForm::StudyForm(QWidget* parent)
    : QWidget(parent),
      matches_(number_field("balance_matches", 1, 1000)),
      from_(new QComboBox),
      players_(text_field("balance_players", "random")),
      seed_(number_field("balance_seed", 0, 1)),
      turns_(number_field("balance_cut_off", 0, 0)),
      sweep_(text_field("balance_sweep", tr("OPTION=A,B,C"))),
      against_(text_field("balance_against", tr("other rules"))),
      keep_(text_field("balance_keep", tr("stats, by turn"))) {
  from_->setObjectName("balance_from");
  from_->addItems({tr("the set-up"), tr("this moment")});
  turns_->setSpecialValueText(tr("usual"));
  connect(against_->addAction(icons::folder(), QLineEdit::TrailingPosition), &QAction::triggered,
          this, [this] {
            ask_for_file(this, {tr("Choose the rules to compare with"), {tr("Games (*.lua)")}},
                         [this](const QString& file) { against_->setText(file); });
          });

  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(8, 6, 8, 6);
  grid->setSpacing(6);
  int place = 0;
  const auto add = [&](const QString& title, QWidget* field, const QString& tooltip) {
    constexpr int across = 4;
    QLabel* label = plain_label(title, "muted");
    label->setBuddy(field);
    field->setAccessibleName(title);
    field->setToolTip(as_typed(tooltip));
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    grid->addWidget(label, place / across, 2 * (place % across));
    grid->addWidget(field, place / across, (2 * (place % across)) + 1);
    grid->setColumnStretch((2 * (place % across)) + 1, place % across == 0 ? 2 : 3);
    ++place;
  };
  add(tr("Matches"), matches_, tr("How many to play, of each variant."));
  add(tr("Players"), players_,
      tr("A bot for each seat, or one for all, such as mcts:iterations=200, random."));
  add(tr("From"), from_, tr("Either way, the rules and options are those at the cursor."));
  add(tr("Keep"), keep_,
      tr("Stats to store and chart by turn, as ENTITY.KEY, TYPE.KEY or TYPE, with commas."));
  add(tr("Seed"), seed_, tr("The matches' seeds follow from it."));
  add(tr("Sweep"), sweep_, tr("Compares values of an option with the first of them."));
  add(tr("Against"), against_, tr("Another game, or version, to compare with this one."));
  add(tr("Turns"), turns_,
      tr("A match is cut off after so many. Usual is %1, or %2 in a simulation.")
          .arg(StudyRequest::turns_of_a_game)
          .arg(StudyRequest::turns_of_a_simulation));
}

StudyOrder StudyForm::order(const Cursor& cursor) const {
  const Frame& frame = *cursor.frame();
  StudyOrder order{.request = {.rules = {{frame.game->source.name, frame.game->source}},
                               .matches = matches_->value(),
                               .seed = seed_->value(),
                               .players = list_in(players_->text(), split_players),
                               .keep = list_in(keep_->text())},
                   .against = to_path(against_->text().trimmed()),
                   .match_file = cursor.document().file()};
  StudyRequest& request = order.request;
  if (turns_->value() > 0) {
    request.turns = turns_->value();
  }
  if (from_->currentIndex() == 1) {
    order.at = frame.moment;
  }
  // An option at its default is left unset, so that sets still rotate.
  for (const Option& option : frame.game->options) {
    const Value& value = frame.world->get(world_entity, keys::options).at(option.name);
    if (!value.is_nil() && value != option.default_value) {
      request.settings[option.name.str()] = value;
    }
  }
  if (const QString sweep = sweep_->text().trimmed(); !sweep.isEmpty()) {
    const std::string option = sweep.section('=', 0, 0).trimmed().toStdString();
    request.sweep = {option, list_in(sweep.section('=', 1))};
    request.settings.erase(option);
  }
  return order;
}

}  // namespace elsewhen::ide
