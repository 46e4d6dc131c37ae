#include "card_code.h"

#include <algorithm>

#include <QObject>
#include <QRegularExpression>
#include <QStringList>

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

/// -1 for a blank line.
qsizetype indent_of(const QString& line) {
  static const QRegularExpression not_a_space(R"(\S)");
  return line.indexOf(not_a_space);
}

/// A card's function may begin a line or two into the call that names and describes it.
qsizetype start_of_call(const QStringList& lines, qsizetype function, CardKind kind) {
  constexpr qsizetype most_lines_above = 3;
  const QString call = "." + to_qt(kind_name(kind)) + "(";
  const qsizetype highest = std::max<qsizetype>(0, function - most_lines_above);
  for (qsizetype line = function; line >= highest && indent_of(lines[line]) >= 0; --line) {
    if (lines[line].contains(call)) {
      return line;
    }
  }
  return function;
}

/// That line, those that are indented under it, and the one that closes them.
QString block_at(const QStringList& lines, qsizetype first) {
  static const QRegularExpression closing(R"(^\s*(end\b|[)}]))");
  const qsizetype indent = std::max<qsizetype>(0, indent_of(lines[first]));
  QStringList block{lines[first].mid(indent)};
  for (qsizetype next = first + 1; next < lines.size(); ++next) {
    const bool is_inside = indent_of(lines[next]) < 0 || indent_of(lines[next]) > indent;
    if (is_inside || lines[next].contains(closing)) {
      block << lines[next].mid(indent);
    }
    if (!is_inside) {
      break;
    }
  }
  return block.join('\n').trimmed();
}

}  // namespace

SourceLine source_line_of(const Card& card) {
  const QString source = to_qt(card.source);
  return {source.section(':', 0, -2), source.section(':', -1).toInt()};
}

int line_declaring(const Card& card, const QString& text) {
  const qsizetype index =
      text.indexOf(to_qt(kind_name(card.kind)) + "(\"" + to_qt(card.name) + '"');
  return index < 0 ? source_line_of(card).line : static_cast<int>(text.left(index).count('\n')) + 1;
}

QString declaration_of(const Card& card, const RuleSource& source) {
  const SourceLine place = source_line_of(card);
  const auto file = source.files.find(place.file.toStdString());
  if (file == source.files.end()) {
    return QObject::tr("-- This card is not written in Lua.");
  }
  const QStringList lines = to_qt(file->second).split('\n');
  const qsizetype function = std::clamp<qsizetype>(place.line, 1, lines.size()) - 1;
  return block_at(lines, start_of_call(lines, function, card.kind));
}

}  // namespace elsewhen::ide
