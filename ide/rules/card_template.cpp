#include "card_template.h"

#include <QRegularExpression>

#include "ide/text.h"

namespace elsewhen::ide {

CardTemplate card_template(const QString& script, CardKind kind) {
  const QString kind_text = to_qt(kind_name(kind));
  QString name = "new_" + kind_text;
  for (int number = 2; script.contains('"' + name + '"'); ++number) {
    name = QString("new_%1_%2").arg(kind_text).arg(number);
  }
  QString description = "Say what it does.";
  QString body = "self.count = (self.count or 0) + 1";
  if (kind != CardKind::action) {
    const bool is_trigger = kind == CardKind::trigger;
    description = is_trigger ? "Say what wakes the rule." : "Say what must be true.";
    body = is_trigger ? "return world.turn % 2 == 0" : "return world.turn > 1";
  }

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
