#include "note_text.h"

#include <algorithm>
#include <array>

#include <QDate>
#include <QLocale>
#include <QObject>
#include <QRegularExpression>

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

QString joined(QStringList parts, const char* separator) {
  parts.removeAll(QString());
  return parts.join(separator);
}

QString evaluation(const QString& operand) {
  // The depth of the search may follow a comma.
  const QString score = operand.section(',', 0, 0);
  if (score.startsWith("#-")) {
    return QObject::tr("Black mates in %1").arg(score.mid(2));
  }
  if (score.startsWith('#')) {
    return QObject::tr("White mates in %1").arg(score.mid(1));
  }
  return QObject::tr("Eval %1").arg(score.toDouble() > 0 && score[0] != '+' ? '+' + score : score);
}

/// Each starts with a letter for its colour, as in `Ge2e4`.
QString marks(const QString& operand) {
  QStringList all;
  for (const QString& mark : operand.split(',', Qt::SkipEmptyParts)) {
    const QString squares = mark.trimmed().mid(1);
    all += squares.size() == 4 ? squares.left(2) + "→" + squares.mid(2) : squares;
  }
  return all.join(", ");
}

/// "0:03:00" gives "3:00".
QString without_zero_hours(const QString& time) {
  if (!time.startsWith("0:") || time.count(':') != 2) {
    return time;
  }
  return time.mid(time.startsWith("0:0") ? 3 : 2);
}

QString fact(const QString& command, const QString& operand) {
  if (command == "clk") {
    return QObject::tr("Clock %1").arg(without_zero_hours(operand));
  }
  if (command == "emt") {
    return QObject::tr("Took %1").arg(without_zero_hours(operand));
  }
  if (command == "eval") {
    return evaluation(operand);
  }
  if (command == "cal") {
    return QObject::tr("Arrows %1").arg(marks(operand));
  }
  if (command == "csl") {
    return QObject::tr("Marked %1").arg(marks(operand));
  }
  return joined({command, operand}, " ");
}

/// PGN writes `2002.02.??` for a day that is not known, and SGF `2002-02`.
QString date_in_words(const QString& date) {
  const QString known = date.section(".?", 0, 0).replace('-', '.');
  for (const auto& [written, read] :
       {std::pair("yyyy.MM.dd", "d MMMM yyyy"), std::pair("yyyy.MM", "MMMM yyyy"),
        std::pair("yyyy", "yyyy")}) {
    if (const QDate day = QDate::fromString(known, written); day.isValid()) {
      return QLocale(QLocale::English).toString(day, read);
    }
  }
  return date;
}

}  // namespace

CommentParts read_comment(const QString& comment) {
  static const QRegularExpression command(R"( *\[%(\w+)([^\]\[]*)\] *)");
  CommentParts parts;
  for (const QRegularExpressionMatch& found : command.globalMatch(comment)) {
    parts.facts += fact(found.captured(1), found.captured(2).simplified());
  }
  parts.prose = QString(comment).replace(command, " ").trimmed();
  return parts;
}

Glyph glyph_of(const QString& number) {
  struct Known {
    int number;
    const char* sign;
    const char* meaning;
  };
  static constexpr auto known = std::to_array<Known>({
      {1, "!", "Good move"},
      {2, "?", "Mistake"},
      {3, "!!", "Brilliant move"},
      {4, "??", "Blunder"},
      {5, "!?", "Interesting move"},
      {6, "?!", "Dubious move"},
      {7, "□", "Forced move"},
      {8, "□", "The only move"},
      {9, "??", "The worst move"},
      {10, "=", "Even position"},
      {11, "=", "Even and quiet"},
      {12, "=", "Even and lively"},
      {13, "∞", "Unclear position"},
      {14, "+=", "White is slightly better"},
      {15, "=+", "Black is slightly better"},
      {16, "±", "White is better"},
      {17, "∓", "Black is better"},
      {18, "+−", "White is winning"},
      {19, "−+", "Black is winning"},
      {20, "+−", "White is crushing"},
      {21, "−+", "Black is crushing"},
      {22, "⊙", "White is in zugzwang"},
      {23, "⊙", "Black is in zugzwang"},
      {26, "○", "White has more space"},
      {27, "○", "Black has more space"},
      {32, "↻", "White leads in development"},
      {33, "↻", "Black leads in development"},
      {36, "↑", "White has the initiative"},
      {37, "↑", "Black has the initiative"},
      {40, "→", "White attacks"},
      {41, "→", "Black attacks"},
      {44, "=∞", "White has compensation"},
      {45, "=∞", "Black has compensation"},
      {132, "⇆", "White has counterplay"},
      {133, "⇆", "Black has counterplay"},
      {138, "⊕", "White is short of time"},
      {139, "⊕", "Black is short of time"},
      {140, "∆", "With the idea"},
      {142, "⌓", "Better is"},
      {146, "N", "Novelty"},
  });
  const auto* found = std::ranges::find(known, number.toInt(), &Known::number);
  return found == known.end() ? Glyph{'$' + number, QObject::tr("Annotation")}
                              : Glyph{found->sign, QObject::tr(found->meaning)};
}

TagLines tag_lines_of(const std::vector<Note>& notes) {
  std::vector<Note> tags = notes;
  std::erase_if(tags, [](const Note& note) { return note.kind != note_kinds::tag; });
  const auto take = [&tags](const std::string& key) {
    const auto found = std::ranges::find(tags, key, &Note::key);
    if (found == tags.end()) {
      return QString();
    }
    const QString text = to_qt(found->text);
    tags.erase(found);
    return text == "?" || text == "-" ? QString() : text;
  };
  const auto player = [&take](const std::string& side) {
    const QString rating = joined({take(side + "Elo"), take(side + "Rank").trimmed()}, ", ");
    return joined({take(side + "Title"), take(side), rating.isEmpty() ? "" : '(' + rating + ')'},
                  " ");
  };
  const QString round = take("Round");
  TagLines lines{
      .players = joined({player("White"), player("Black")}, " – "),
      .occasion = joined({take("Event"), round.isEmpty() ? "" : QObject::tr("round %1").arg(round),
                          take("Site"), date_in_words(take("Date"))},
                         " · "),
      .other_tags = {}};
  for (const Note& tag : tags) {
    lines.other_tags = joined({lines.other_tags, to_qt(tag.key + ' ' + tag.text)}, " · ");
  }
  return lines;
}

QString properties_of(const std::vector<Note>& notes) {
  QString text;
  std::string key;
  for (const Note& note : notes) {
    const QString value = to_qt(note.text).simplified();
    if (note.kind != note_kinds::property || value.isEmpty()) {
      continue;
    }
    text =
        note.key == key ? text + ' ' + value : joined({text, to_qt(note.key) + ' ' + value}, " · ");
    key = note.key;
  }
  return text;
}

}  // namespace elsewhen::ide
