#include "vocabulary.h"

#include <map>

#include <QFile>
#include <QRegularExpression>

#include "elsewhen/bundle.h"
#include "elsewhen/figures.h"
#include "elsewhen/stats.h"

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

/// A few entities of each type stand for all, so that a large world stays quick.
QStringList stats_in(const World& world) {
  constexpr int most_of_a_type = 40;
  QStringList words;
  for (const Text& kind : {kinds::world, kinds::character, kinds::thing, kinds::place}) {
    std::map<Value, int> seen;
    for (const EntityId& entity : world.all(kind)) {
      if (++seen[world.get(entity, keys::type)] > most_of_a_type) {
        continue;
      }
      for (const Stat& stat : world.stats(entity)) {
        if (!is_engines_key(stat.key)) {
          words << to_qt(stat.key);
        }
      }
    }
  }
  return words;
}

QStringList names_in_game(const Frame& frame) {
  QStringList words;
  for (const Card& card : frame.game->cards) {
    words << to_qt(card.name);
  }
  // Effective values and figures are asked for by name too.
  for (const auto& [rule, modifier] : frame.game->modifiers) {
    words << to_qt(modifier.stat);
  }
  if (const Value& figures = frame.world->get(world_entity, figures_key);
      figures.is(ValueType::map)) {
    for (const auto& [figure, description] : figures.as_map()) {
      words << to_qt(to_label(figure));
    }
  }
  return words;
}

/// What goes before the word: its sign, and the name before that.
QString owner_of(const QString& lead) {
  return QRegularExpression(R"([A-Za-z_]\w*[.:]$|[\])][.:]$)").match(lead).captured();
}

}  // namespace

Vocabulary::Vocabulary() {
  QFile file(to_qt(bundle_folder() / "lualib" / "elsewhen.d.lua"));
  if (!file.open(QIODevice::ReadOnly | QIODevice::Text)) {
    return;
  }
  const QRegularExpression declaration(
      R"(^---@class (\w+)|^---@field (\w+)|^function (\w+[.:])((\w+)\(.*\)) end)",
      QRegularExpression::MultilineOption);
  QString in_class;
  for (const auto& found : declaration.globalMatch(QString::fromUtf8(file.readAll()))) {
    if (found.hasCaptured(1)) {
      in_class = found.captured(1).toLower();
    } else if (found.hasCaptured(2)) {
      members_[in_class + "."] << found.captured(2);
    } else {
      const QString owner = found.captured(3).toLower();
      members_[owner] << found.captured(5);
      signatures_[owner + found.captured(5)] = found.captured(4);
    }
  }
}

QStringList Vocabulary::candidates(const QString& lead, const Frame& frame) const {
  if (lead.count('"') % 2 == 1 || lead.count('\'') % 2 == 1) {
    return lead.endsWith('"') || lead.endsWith('\'') ? names_in_game(frame) : QStringList();
  }
  if (lead.contains("--")) {
    return {};
  }
  const QString owner = owner_of(lead);
  QStringList words;
  if (owner == "world:" || owner == "world." || owner == "game.") {
    words = members_.value(owner);
  } else if (owner == "options.") {
    for (const Option& option : frame.game->options) {
      words << to_qt(option.name);
    }
  } else if (owner.isEmpty() && lead.contains(QRegularExpression(R"((^|[{,])\s*$)"))) {
    // Where a table's key may stand.
    for (const char* table : {"decks.", "rule.", "move.", "step.", "modifier."}) {
      words += members_.value(table);
    }
  } else if (owner.endsWith('.') &&
             !QStringList{"math.", "string.", "table.", "utf8."}.contains(owner)) {
    words = members_.value("entity.") + stats_in(*frame.world);
  }
  return words;
}

QStringList Vocabulary::completions(const QString& before, const Frame& frame) const {
  const QString start = QRegularExpression(R"(\w*$)").match(before).captured();
  QStringList words = candidates(before.chopped(start.size()), frame);
  words.removeIf([&start](const QString& word) {
    return !word.startsWith(start) || word.contains('\n') || word.contains('?');
  });
  words.removeDuplicates();
  words.sort();
  return words;
}

QString Vocabulary::signature(const QString& before) const {
  return signatures_.value(QRegularExpression(R"((\w+[.:]\w+)\($)").match(before).captured(1));
}

}  // namespace elsewhen::ide
