#include "why.h"

#include <algorithm>
#include <ranges>

#include "elsewhen/ancestry.h"
#include "elsewhen/explain.h"
#include "elsewhen/modified.h"
#include "elsewhen/viewpoint.h"

#include "ide/text.h"

#include "record_words.h"

namespace elsewhen::ide {
namespace {

Answer::Action jump_to(const Moment& moment, const Selection& selection) {
  return [moment, selection](Cursor& cursor) {
    cursor.go(moment);
    cursor.select(selection);
  };
}

QString question_about(const StatName& stat, const Look& look, const World& world) {
  return QObject::tr("Why %1 · %2?").arg(to_qt(look.title(world, stat.entity)), to_qt(stat.key));
}

Selection selecting(const StatName& stat, const TurnRecord& record, std::size_t number) {
  const Effect& effect = record.effects.at(number - 1);
  return {stat.entity, stat.key, number, effect.card, effect.rule};
}

/// The links to the effect that made a change, and to those that set it off, nearest first.
struct EffectLinks {
  Answer::Line effect;
  std::vector<Answer::Line> causes{};
};

/// `moment_after` says where the cursor goes for an effect's number.
EffectLinks links_for(const Change& change, const TurnRecord& record, const Look& look,
                      const World& world, const std::function<Moment(std::size_t)>& moment_after) {
  const auto link = [&](const char* name, const QString& caption, std::size_t number) {
    return Answer::Line{
        name, caption, to_qt(look.sentence(world, record, number)),
        jump_to(moment_after(number), selecting({change.entity, change.key}, record, number))};
  };
  EffectLinks links{link("why_effect", QObject::tr("Effect"), change.effect)};
  for (std::size_t cause = record.effects.at(change.effect - 1).parent; cause != 0;
       cause = record.effects.at(cause - 1).parent) {
    links.causes.push_back(link("why_cause", QObject::tr("Cause"), cause));
  }
  return links;
}

/// Adds nothing for an effect of the set-up, of an edit or of the engine.
void add_card_of(Answer& answer, const Effect& effect, Match& match, const Moment& at,
                 const GameInfo& game) {
  if (effect.rule.empty()) {
    return;
  }
  if (const std::optional<Card> card = card_at(match, at, game, CardKind::action, effect.card)) {
    answer.add_card(QObject::tr("Card"), *card, game.look);
  }
}

void add_modifiers(Answer& answer, const World& world, const ModifiedStat& stat, const Look& look) {
  if (!stat.failure.empty()) {
    answer.add_reason(QObject::tr("A modifier fails: %1").arg(to_qt(stat.failure)));
  }
  if (stat.modifiers.empty()) {
    return;
  }
  answer.add_reason(QObject::tr("Its effective value is %1.").arg(brief(stat.effective)));
  for (const auto& [modification, description, code] : stat.modifiers) {
    const auto& [rule, source, before, after] = modification;
    answer.lines.push_back(
        {"why_modifier", QObject::tr("Modifier"),
         QString("%1: %2 → %3").arg(to_qt(look.card(rule).title), brief(before), brief(after)),
         [name = rule](Cursor& cursor) { Q_EMIT cursor.card_wanted(name); }});
    answer.add_description(description);
    answer.lines.push_back({"why_origin", QObject::tr("From"), to_qt(look.title(world, source)),
                            [origin = source](Cursor& cursor) { cursor.select_entity(origin); }});
    answer.add_source(code);
  }
  answer.add_reason(stat.stored.is_nil()
                        ? QObject::tr("No value is stored.")
                        : QObject::tr("The stored value is %1.").arg(brief(stat.stored)));
}

/// "Turn 2 · White: e4".
QString move_in_words(const Provenance& found, const TurnRecord& record, const Look& look,
                      const World& world) {
  const QString turn = QObject::tr("Turn %1").arg(record.turn.number);
  if (const std::optional<EntityId>& player = found.move.player) {
    return turn + " · " + to_qt(look.title(world, *player)) + ": " +
           to_qt(look.decision(world, record, found.move_number));
  }
  return turn + ": " + deed_of(found.move);
}

/// The last change of the stat in a seen turn. Null if there is none.
const Change* last_change_of(const StatName& stat, const TurnRecord& record) {
  const auto backwards = std::views::reverse(record.changes);
  const auto found = std::ranges::find_if(backwards, [&stat](const Change& change) {
    return change.entity == stat.entity && change.key == stat.key;
  });
  return found == backwards.end() ? nullptr : &*found;
}

/// The end of the latest turn before `at` that the stat began with another value, or of the set-up.
Moment end_of_last_news(Match& match, const Moment& at, const StatName& stat,
                        const EntityId& viewer) {
  const auto end_before = [&match](const Moment& moment) {
    return end_of_turn(match.history(), moment.branch, moment.turn.previous());
  };
  const auto seen = [&](const Moment& moment) {
    return Value(world_as(match, moment, viewer).get(stat.entity, stat.key));
  };
  Moment end = end_before(at);
  const Value value = seen(end);
  while (end.turn > Turn(0) && seen(end_before(end)) == value) {
    end = end_before(end);
  }
  return end;
}

}  // namespace

Answer answer_why(Match& match, const Moment& at, const StatName& stat, const GameInfo& game) {
  Answer answer{question_about(stat, game.look, match.world_at(at))};
  const std::optional<Provenance> found = explain_stat(match, at, stat.entity, stat.key);
  const ModifiedStat modified =
      game.playable ? modified_stat(match, at, stat.entity, stat.key) : ModifiedStat{};
  add_modifiers(answer, match.world_at(at), modified, game.look);
  if (!found) {
    if (modified.modifiers.empty()) {
      answer.add_reason(QObject::tr("It has had no value so far."));
    }
    return answer;
  }

  const TurnRecord record = match.history().turn(at.branch, found->moment.turn);
  const EffectLinks links = links_for(
      found->change, record, game.look, match.world_at(found->moment), [&](std::size_t effect) {
        return Moment{at.branch, record.turn, tick_after(record, effect)};
      });
  // Modifiers are of the present moment, so the cursor stays with them.
  if (modified.modifiers.empty()) {
    answer.arrive = links.effect.action;
  }
  answer.lines.push_back({"why_change", QObject::tr("Change"), before_and_after(found->change),
                          jump_to(found->moment, selecting(stat, record, found->change.effect))});
  answer.lines.push_back(links.effect);
  add_card_of(answer, found->effects.front(), match, found->moment, game);
  answer.add_source(found->effects.front().source);
  answer.lines.insert(answer.lines.end(), links.causes.begin(), links.causes.end());
  answer.lines.push_back(
      {"why_move", QObject::tr("Move"),
       move_in_words(*found, record, game.look, match.world_at(found->moment)),
       jump_to({at.branch, record.turn, found->move.last_tick}, {stat.entity, stat.key})});
  return answer;
}

Answer answer_why_as(Match& match, const Moment& at, const StatName& stat, const GameInfo& game,
                     const EntityId& viewer) {
  Answer answer{question_about(stat, game.look, world_as(match, at, viewer))};
  Moment end = at;
  SeenTurn seen = turn_as(match, end, viewer);
  if (last_change_of(stat, seen.record) == nullptr && at.turn > Turn(0)) {
    end = end_of_last_news(match, at, stat, viewer);
    seen = turn_as(match, end, viewer);
  }
  const TurnRecord& record = seen.record;
  const Change* change = last_change_of(stat, record);
  if (change == nullptr) {
    answer.add_reason(QObject::tr("No value has been seen so far."));
    return answer;
  }

  const EffectLinks links =
      links_for(*change, record, game.look, world_as(match, end, viewer), [&](std::size_t effect) {
        return Moment{at.branch, record.turn, seen.true_ticks.at(effect - 1)};
      });
  answer.arrive = links.effect.action;
  answer.lines.push_back(
      {"why_change", QObject::tr("Change"), before_and_after(*change), answer.arrive});
  answer.lines.push_back(links.effect);
  add_card_of(answer, record.effects.at(change->effect - 1), match, end, game);
  answer.lines.insert(answer.lines.end(), links.causes.begin(), links.causes.end());
  answer.lines.push_back({"why_move", QObject::tr("Seen in"),
                          QObject::tr("Turn %1").arg(record.turn.number), answer.arrive});
  return answer;
}

}  // namespace elsewhen::ide
