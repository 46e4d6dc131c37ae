#include "elsewhen/stats.h"

#include "ide/controls.h"
#include "ide/reviews.h"
#include "ide/text.h"

#include "review_model.h"
#include "wording.h"

/// What the review's rows say.

namespace elsewhen::ide {
namespace {

/// Who made all the decisions of a turn with headlines, and so need only be named once.
std::optional<EntityId> sole_player(const Chapter& chapter) {
  std::optional<EntityId> player;
  for (const Move& move : chapter.record->moves) {
    if (chapter.headlines.empty() || (player && move.player && player != move.player)) {
      return std::nullopt;
    }
    player = move.player ? move.player : player;
  }
  return player;
}

}  // namespace

ReviewModel::Words ReviewModel::tell_player(const EntityId& player) const {
  const Look& look = frame_->game->look;
  return {.text = to_qt(look.title(*frame_->world, player)),
          .colour = QColor(to_qt(look.player_colour(*frame_->world, player)))};
}

ReviewModel::Words ReviewModel::tell_move(const Chapter& chapter, std::size_t number) const {
  const Move& move = chapter.record->moves[number - 1];
  Words words = move.player ? tell_player(*move.player) : Words{};
  if (chapter.headlines.empty()) {
    words.detail = deed_of(move);
  } else {
    // Beside the decisions, the world's phases are of second rank.
    const Headline& headline = chapter.headlines[number - 1];
    (move.kind == MoveKind::world ? words.text : words.detail) = headline.sentence;
    words.aside = headline.price;
  }
  return words;
}

ReviewModel::Words ReviewModel::tell(const Row& row) const {
  const Chapter& chapter = *row.told->chapter;
  const TurnRecord& record = *chapter.record;
  const Look& look = frame_->game->look;
  const std::size_t number = row.spot.number;
  switch (row.spot.kind) {
    case ReviewSpot::Kind::page:
      return tell_page(row);
    case ReviewSpot::Kind::move: {
      Words words = tell_move(chapter, number);
      if (record.moves[number - 1].player && sole_player(chapter)) {
        words.text.clear();
        words.colour = QColor();
      }
      return words;
    }
    case ReviewSpot::Kind::effect:
      return {chapter.sentences.empty() ? quick_sentence(look, *frame_->world, record, number)
                                        : chapter.sentences[number - 1]};
    case ReviewSpot::Kind::change: {
      const Change& change = record.changes[number - 1];
      const std::string title = chapter.titles.empty()
                                    ? title_at(look, *frame_->world, record, number)
                                    : chapter.titles.at(change.entity);
      const QString key = to_qt(change.key).mid(change.key.view().starts_with('_') ? 1 : 0);
      return {change.entity == world_entity ? key : to_qt(title) + " · " + key,
              before_and_after(change)};
    }
    case ReviewSpot::Kind::turn:
      break;
  }
  return tell_turn(row);
}

ReviewModel::Words ReviewModel::tell_turn(const Row& row) const {
  const Chapter& chapter = *row.told->chapter;
  const QString turn = tr("Turn %1").arg(chapter.record->turn.number);
  const std::vector<std::size_t>& moves = row.told->outline.moves();
  if (moves.empty()) {
    return {turn + " · " + (filtered_ ? tr("nothing suits the filter") : tr("nothing happens"))};
  }
  Words words;
  if (moves.size() == 1) {
    words = tell_move(chapter, moves.front());
  } else if (const std::optional<EntityId> player = sole_player(chapter)) {
    words = tell_player(*player);
  }
  words.text = words.text.isEmpty() ? turn : turn + " · " + words.text;
  return words;
}

QString ReviewModel::sign(const QModelIndex& index) const {
  const Row& row = row_at(index);
  const std::vector<std::size_t>& moves = row.told->outline.moves();
  const bool is_whole_turn = row.spot.kind == ReviewSpot::Kind::turn && moves.size() == 1;
  if (row.spot.kind != ReviewSpot::Kind::move && !is_whole_turn) {
    return {};
  }
  const Chapter& chapter = *row.told->chapter;
  const std::size_t number = is_whole_turn ? moves.front() : row.spot.number;
  if (chapter.record->moves[number - 1].kind != MoveKind::decision) {
    return {};
  }
  const Moment end = cursor_->document().as_recorded(
      {frame_->moment.branch, row.spot.turn, chapter.end_of_move(number)});
  const MoveReview* mistake =
      cursor_->reviews().mistake_in(end.branch, {end.turn, end.tick.previous()}, end.time());
  return mistake != nullptr && mistake->judgement ? to_qt(grade_sign(mistake->judgement->grade))
                                                  : QString();
}

QString ReviewModel::tooltip(const QModelIndex& index) const {
  QString text = data(index, Qt::DisplayRole).toString();
  if (const QString& price = words(index).aside; !price.isEmpty()) {
    text += '\n' + tr("It cost %1").arg(price);
  }
  if (const std::size_t number = effect(index); number != 0) {
    const Effect& made = record(index)->effects[number - 1];
    if (!made.rule.empty()) {
      text += '\n' + tr("The card “%1”, in the rule “%2”")
                         .arg(to_qt(frame_->game->look.card(made.card).title), to_qt(made.rule));
    }
  }
  return as_typed(text);
}

}  // namespace elsewhen::ide
