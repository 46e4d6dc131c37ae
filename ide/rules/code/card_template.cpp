#include "card_template.h"

#include <QRegularExpression>

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

struct CardFilling {
  QString description;
  QString body;
};

CardFilling filling_for(CardKind kind) {
  if (kind == CardKind::action) {
    return {"Say what it does.", "self.count = (self.count or 0) + 1"};
  }
  if (kind == CardKind::trigger) {
    return {"Say what wakes the rule.", "return world.turn % 2 == 0"};
  }
  return {"Say what must be true.", "return world.turn > 1"};
}

}  // namespace

CardTemplate card_template(const QString& script, CardKind kind) {
  const QString kind_text = to_qt(kind_name(kind));
  QString name = "new_" + kind_text;
  for (int number = 2; script.contains('"' + name + '"'); ++number) {
    name = QString("new_%1_%2").arg(kind_text).arg(number);
  }
  const auto [description, body] = filling_for(kind);

  QString module = QRegularExpression(R"(local\s+(\w+)\s*=\s*require[\s(]*["']elsewhen["'])")
                       .match(script)
                       .captured(1);
  QString text = script.isEmpty() || script.endsWith('\n') ? "\n" : "\n\n";
  if (module.isEmpty()) {
    module = "game";
    text += "local game = require \"elsewhen\"\n\n";
  }
  text += QString("%1.%2(\"%3\", \"%4\", function(self, world)\n  %5\nend)\n")
              .arg(module, kind_text, name, description, body);

  // Nothing may follow a script's own `return`.
  const qsizetype last_return =
      script.lastIndexOf(QRegularExpression(R"(^return\b)", QRegularExpression::MultilineOption));
  if (last_return >= 0) {
    return {last_return, text.trimmed() + "\n\n", name};
  }
  return {script.size(), text, name};
}

}  // namespace elsewhen::ide
