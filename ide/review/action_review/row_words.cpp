#include "row_words.h"

#include <QObject>

#include "elsewhen/stats.h"

#include "ide/text.h"

#include "record_words.h"
#include "turns/effect_words.h"

namespace elsewhen::ide {
namespace {

/// Who made all the decisions of a turn with headlines, and so need only be named once.
std::optional<EntityId> sole_player(const ToldTurn& told) {
  if (told.headlines.empty()) {
    return std::nullopt;
  }
  std::optional<EntityId> player;
  for (const Move& move : told.record->moves) {
    if (!move.player) {
      continue;
    }
    if (player && player != move.player) {
      return std::nullopt;
    }
    player = move.player;
  }
  return player;
}

RowWords words_for_player(const Frame& frame, const EntityId& player) {
  const Look& look = frame.game->look;
  return {.text = to_qt(look.title(*frame.world, player)),
          .colour = QColor(to_qt(look.player_colour(*frame.world, player)))};
}

void add_deed(RowWords& words, const ToldTurn& told, std::size_t number) {
  const Move& move = told.record->moves[number - 1];
  if (told.headlines.empty()) {
    words.detail = deed_of(move);
    return;
  }
  // Beside the decisions, the world's phases are of second rank.
  const Headline& headline = told.headlines[number - 1];
  (move.kind == MoveKind::world ? words.text : words.detail) = headline.sentence;
  words.aside = headline.price;
}

/// `form` takes the count and then the noun.
RowWords count_of_rows(const QString& form, std::size_t count, ReviewSpot::Kind kind) {
  const QString noun = kind == ReviewSpot::Kind::move ? QObject::tr("move") : QObject::tr("effect");
  return {form.arg(with_commas(count), count == 1 ? noun : noun + 's')};
}

}  // namespace

RowWords words_for_turn(const Frame& frame, const ReviewOutline& outline) {
  const ToldTurn& told = *outline.told();
  const QString turn = QObject::tr("Turn %1").arg(told.record->turn.number);
  const std::vector<std::size_t>& moves = outline.moves();
  if (moves.empty()) {
    return {turn + " · " +
            (outline.is_filtered() ? QObject::tr("nothing suits the filter")
                                   : QObject::tr("nothing happens"))};
  }
  const bool has_one_move = moves.size() == 1;
  const std::optional<EntityId> player =
      has_one_move ? told.record->moves[moves.front() - 1].player : sole_player(told);
  RowWords words = player ? words_for_player(frame, *player) : RowWords{};
  if (has_one_move) {
    add_deed(words, told, moves.front());
  }
  words.text = words.text.isEmpty() ? turn : turn + " · " + words.text;
  return words;
}

RowWords words_for_move(const Frame& frame, const ToldTurn& told, std::size_t move) {
  const std::optional<EntityId>& player = told.record->moves[move - 1].player;
  RowWords words = player && !sole_player(told) ? words_for_player(frame, *player) : RowWords{};
  add_deed(words, told, move);
  return words;
}

RowWords words_for_effect(const Frame& frame, const ToldTurn& told, std::size_t effect) {
  if (told.sentences.empty()) {
    return {quick_sentence(frame.game->look, *frame.world, *told.record, effect)};
  }
  return {told.sentences[effect - 1]};
}

RowWords words_for_change(const Frame& frame, const ToldTurn& told, std::size_t tick) {
  const Change& change = told.record->changes[tick - 1];
  const QString key = to_qt(change.key).mid(is_engines_key(change.key) ? 1 : 0);
  if (change.entity == world_entity) {
    return {key, before_and_after(change)};
  }
  const std::string title = told.titles.empty()
                                ? title_at(frame.game->look, *frame.world, *told.record, tick)
                                : told.titles.at(change.entity);
  return {to_qt(title) + " · " + key, before_and_after(change)};
}

// Changes are not counted, as some of them may be hidden.

RowWords words_for_earlier(const ChildSpots& spots, std::size_t edge) {
  const ReviewSpot::Kind kind = spots.at(0).kind;
  if (kind == ReviewSpot::Kind::change) {
    return {QObject::tr("Earlier changes…")};
  }
  return count_of_rows(QObject::tr("%1 earlier %2…"), edge, kind);
}

RowWords words_for_later(const ChildSpots& spots, std::size_t edge) {
  const ReviewSpot::Kind kind = spots.at(edge).kind;
  if (kind == ReviewSpot::Kind::change) {
    return {QObject::tr("More changes…")};
  }
  return count_of_rows(QObject::tr("%1 more %2…"), spots.size() - edge, kind);
}

}  // namespace elsewhen::ide
