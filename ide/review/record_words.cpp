#include "record_words.h"

#include <QObject>

#include "ide/edit_words.h"
#include "ide/text.h"

namespace elsewhen::ide {
namespace {

constexpr qsizetype longest = 160;

QString one_line(std::string_view text) {
  // No character takes more than four bytes.
  QString line = to_qt(text.substr(0, 4 * (longest + 1))).replace('\n', u'↵');
  return line.size() > longest ? line.left(longest) + u'…' : line;
}

template <typename Items, typename Append>
void append_some(QString& text, const Items& items, const char* brackets, const Append& append) {
  text += brackets[0];
  for (const auto& item : items) {
    text += &item == items.data() ? "" : ", ";
    if (text.size() > longest) {
      text += u'…';
      break;
    }
    append(item);
  }
  text += brackets[1];
}

void append_value(QString& text, const Value& value) {
  if (value.is(ValueType::list)) {
    append_some(text, value.as_list(), "[]", [&](const Value& item) { append_value(text, item); });
  } else if (value.is(ValueType::map)) {
    append_some(text, value.as_map(), "{}", [&](const auto& entry) {
      append_value(text, entry.first);
      text += ": ";
      append_value(text, entry.second);
    });
  } else if (value.is(ValueType::text) || value.is(ValueType::entity)) {
    text += value.view().empty() ? "\"\"" : one_line(value.view());
  } else if (value.is(ValueType::real)) {
    constexpr qsizetype longest_exact = 10;
    const QString exact = to_qt(to_string(value));
    text += exact.size() > longest_exact ? QString::number(value.as_real(), 'g', 6) : exact;
  } else {
    text += value.is_nil() ? QObject::tr("none") : to_qt(to_string(value));
  }
}

}  // namespace

QString brief(const Value& value) {
  QString text;
  append_value(text, value);
  return text;
}

QString before_and_after(const Change& change) {
  const QString before = brief(change.old_value);
  const QString after = brief(change.new_value);
  if (before == after) {
    return one_line(to_string(change.old_value)) + " → " + one_line(to_string(change.new_value));
  }
  return before + " → " + after;
}

QString deed_of(const Move& move) {
  switch (move.kind) {
    case MoveKind::setup:
      return QObject::tr("Set-up");
    case MoveKind::world:
      return QObject::tr("The rules run");
    case MoveKind::edit:
      return QObject::tr("Edit: %1").arg(edit_in_words(one_line(move.notation)));
    case MoveKind::decision:
      break;
  }
  return one_line(move.notation);
}

}  // namespace elsewhen::ide
