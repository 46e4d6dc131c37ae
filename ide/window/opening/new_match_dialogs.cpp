#include "new_match_dialogs.h"

#include <QLineEdit>
#include <QRegularExpressionValidator>

#include "elsewhen/value_json.h"

#include "ide/text.h"

#include "forms/form.h"
#include "own_folder.h"

namespace elsewhen::ide {

void ask_game_name(QWidget* parent, const std::function<void(const QString&)>& then) {
  const Form form("game_name", QObject::tr("A new game"), QObject::tr("Make it"), parent);
  QLineEdit* name = form.add_field(QObject::tr("Name"), QObject::tr("my game"),
                                   QObject::tr("It gets a folder in %1.").arg(to_qt(own_folder())));
  name->selectAll();
  form.ask([name, then] { then(name->text()); });
  name->setFocus();
}

void ask_match_settings(const Frame& frame, QWidget* parent,
                        const std::function<void(const Match::Start&)>& then) {
  const Form form("match_settings", QObject::tr("A new match"), QObject::tr("Start"), parent);
  const Value& known = frame.world->get(world_entity, keys::seed);  // A viewer never knows it.
  QLineEdit* seed =
      form.add_field(QObject::tr("seed"), known.is_nil() ? "1" : to_qt(to_string(known)),
                     QObject::tr("The same seed gives the same dice."));
  seed->setValidator(new QRegularExpressionValidator(QRegularExpression(R"(-?\d{0,18})"), seed));
  std::vector<std::pair<std::string, const QLineEdit*>> fields;
  for (const Option& option : frame.game->options) {
    const Value& value = frame.world->get(world_entity, keys::options).at(option.name);
    const std::string text = value.is(ValueType::text) ? to_label(value) : to_json(value);
    fields.emplace_back(option.name.str(),
                        form.add_field(to_qt(option.name), to_qt(text), to_qt(option.description)));
  }
  constexpr std::size_t most_without_scrolling = 6;
  if (fields.size() > most_without_scrolling) {
    form.limit_height(560);
  }
  form.ask([seed, fields, then] {
    Match::Start start{.seed = seed->text().toLongLong()};
    for (const auto& [name, field] : fields) {
      start.settings[name] = field->text().toStdString();
    }
    then(start);
  });
}

}  // namespace elsewhen::ide
