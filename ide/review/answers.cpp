#include "answers.h"

#include <algorithm>
#include <ranges>

#include "elsewhen/ancestry.h"
#include "elsewhen/error.h"
#include "elsewhen/explain.h"
#include "elsewhen/modified.h"
#include "elsewhen/standings.h"
#include "elsewhen/viewpoint.h"

#include "ide/text.h"

#include "wording.h"

namespace elsewhen::ide {
namespace {

Answer::Action jump_to(const Moment& moment, const Selection& selection) {
  return [moment, selection](Cursor& cursor) {
    cursor.go(moment);
    cursor.select(selection);
  };
}

QString as_sentence(const std::string& clause) {
  const QString text = to_qt(clause);
  return text.left(1).toUpper() + text.mid(1) + '.';
}

/// The card as it was in that world, which may be under other rules than those on show.
std::optional<Card> card_at(Match& match, const Moment& at, const GameInfo& game, CardKind kind,
                            const Text& name) {
  const auto as_used = [&name](const Card* card) -> std::optional<Card> {
    if (card == nullptr) {
      return std::nullopt;
    }
    try {
      const Card used = with_arguments(*card, read_card_use(name.view()));
      return Card{used.name, used.kind, used.description, used.source};
    } catch (const Error&) {
      return Card{card->name, card->kind, card->description, card->source};
    }
  };
  if (game.playable && match.world_at(at).get(world_entity, keys::rules) != Value(game.version)) {
    return as_used(match.rules_at(at)->find_card(kind, name));
  }
  return as_used(game.card(kind, name));
}

void add_card(Answer& answer, const QString& caption, const Card& card, const Look& look) {
  answer.lines.push_back({"why_card", caption, to_qt(look.card(card.name).title),
                          [name = card.name](Cursor& cursor) { Q_EMIT cursor.card_wanted(name); }});
  if (!card.description.empty()) {
    answer.lines.push_back({"why_description", {}, to_qt(card.description)});
  }
}

void add_source(Answer& answer, const Text& source) {
  if (!source.empty()) {
    answer.lines.push_back({"why_source", QObject::tr("Source"), to_qt(source),
                            [source](Cursor& cursor) { show_source(cursor, source); }});
  }
}

void add_modifiers(Answer& answer, const World& world, const ModifiedStat& stat, const Look& look) {
  if (!stat.failure.empty()) {
    answer.lines.push_back(
        {"why_reason", {}, QObject::tr("A modifier fails: %1").arg(to_qt(stat.failure))});
  }
  if (stat.modifiers.empty()) {
    return;
  }
  answer.lines.push_back(
      {"why_reason", {}, QObject::tr("Its effective value is %1.").arg(brief(stat.effective))});
  for (const auto& [modification, description, code] : stat.modifiers) {
    const auto& [rule, source, before, after] = modification;
    answer.lines.push_back(
        {"why_modifier", QObject::tr("Modifier"),
         QString("%1: %2 → %3").arg(to_qt(look.card(rule).title), brief(before), brief(after)),
         [name = rule](Cursor& cursor) { Q_EMIT cursor.card_wanted(name); }});
    if (!description.empty()) {
      answer.lines.push_back({"why_description", {}, to_qt(description)});
    }
    answer.lines.push_back({"why_origin", QObject::tr("From"), to_qt(look.title(world, source)),
                            [origin = source](Cursor& cursor) { cursor.select_entity(origin); }});
    add_source(answer, code);
  }
  answer.lines.push_back({"why_reason",
                          {},
                          stat.stored.is_nil()
                              ? QObject::tr("No value is stored.")
                              : QObject::tr("The stored value is %1.").arg(brief(stat.stored))});
}

/// The prereq that was false, or the triggers of which none was true.
std::vector<Text> refusers(const World& world, const Hearing& hearing) {
  std::vector<Text> names;
  const Value& triggers = world.get(rule_entity(hearing.rule), keys::triggers);
  if (hearing.outcome == Hearing::Outcome::prereq_failed) {
    names.push_back(hearing.card);
  } else if (hearing.outcome == Hearing::Outcome::no_trigger && triggers.is(ValueType::list)) {
    for (const Value& trigger : triggers.as_list()) {
      names.emplace_back(to_label(trigger));
    }
  }
  return names;
}

void add_hearing(Answer& answer, Match& match, const Moment& at, const GameInfo& game,
                 const Hearing& hearing, const std::string& reason) {
  const std::vector<Text> names = refusers(match.world_at(at), hearing);
  if (names.empty()) {
    answer.lines.push_back({"why_reason", {}, as_sentence(reason)});
    return;
  }
  const bool is_prereq = hearing.outcome == Hearing::Outcome::prereq_failed;
  const CardKind kind = is_prereq ? CardKind::prereq : CardKind::trigger;
  QString verdict = is_prereq ? QObject::tr("A prereq said no") : QObject::tr("No trigger woke it");
  if (!hearing.event.empty()) {
    verdict += QObject::tr(" on the event “%1”").arg(to_qt(hearing.event));
  }
  answer.lines.push_back({"why_reason", {}, verdict + '.'});
  for (const Text& name : names) {
    const Card card = card_at(match, at, game, kind, name).value_or(Card{name});
    add_card(answer, is_prereq ? QObject::tr("Prereq") : QObject::tr("Trigger"), card, game.look);
    add_source(answer, card.source);
  }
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

Answer answer_why_as(Match& match, const Moment& at, const StatName& stat, const GameInfo& game,
                     const EntityId& viewer) {
  Answer answer{
      QObject::tr("Why %1 · %2?")
          .arg(to_qt(game.look.title(world_as(match, at, viewer), stat.entity)), to_qt(stat.key))};
  Moment end = at;
  SeenTurn seen = turn_as(match, end, viewer);
  if (last_change_of(stat, seen.record) == nullptr && at.turn > Turn(0)) {
    end = end_of_last_news(match, at, stat, viewer);
    seen = turn_as(match, end, viewer);
  }
  const TurnRecord& record = seen.record;
  const Change* change = last_change_of(stat, record);
  if (change == nullptr) {
    answer.lines.push_back({"why_reason", {}, QObject::tr("No value has been seen so far.")});
    return answer;
  }
  const World world = world_as(match, end, viewer);
  const auto effect_line = [&](const char* name, const QString& caption, std::size_t number) {
    const Effect& effect = record.effects.at(number - 1);
    return Answer::Line{name, caption, to_qt(game.look.sentence(world, record, number)),
                        jump_to({at.branch, record.turn, seen.true_ticks.at(number - 1)},
                                {stat.entity, stat.key, number, effect.card, effect.rule})};
  };
  const Answer::Line cause = effect_line("why_effect", QObject::tr("Effect"), change->effect);
  answer.arrive = cause.action;
  answer.lines = {{"why_change", QObject::tr("Change"), before_and_after(*change), cause.action},
                  cause};
  const Effect& effect = record.effects.at(change->effect - 1);
  if (const auto card = effect.rule.empty()
                            ? std::nullopt
                            : card_at(match, end, game, CardKind::action, effect.card)) {
    add_card(answer, QObject::tr("Card"), *card, game.look);
  }
  for (std::size_t above = effect.parent; above != 0; above = record.effects[above - 1].parent) {
    answer.lines.push_back(effect_line("why_cause", QObject::tr("Cause"), above));
  }
  answer.lines.push_back({"why_move", QObject::tr("Seen in"),
                          QObject::tr("Turn %1").arg(record.turn.number), cause.action});
  return answer;
}

Answer answer_why(Match& match, const Moment& at, const StatName& stat, const GameInfo& game) {
  Answer answer{QObject::tr("Why %1 · %2?")
                    .arg(to_qt(game.look.title(match.world_at(at), stat.entity)), to_qt(stat.key))};
  const std::optional<Provenance> found = explain_stat(match, at, stat.entity, stat.key);
  const ModifiedStat modified =
      game.playable ? modified_stat(match, at, stat.entity, stat.key) : ModifiedStat{};
  add_modifiers(answer, match.world_at(at), modified, game.look);
  if (!found) {
    if (modified.modifiers.empty()) {
      answer.lines.push_back({"why_reason", {}, QObject::tr("It has had no value so far.")});
    }
    return answer;
  }
  const TurnRecord record = match.history().turn(at.branch, found->moment.turn);
  const auto selecting = [&](std::size_t number) {
    const Effect& effect = record.effects.at(number - 1);
    return Selection{stat.entity, stat.key, number, effect.card, effect.rule};
  };
  const auto effect_line = [&](const char* name, const QString& caption, std::size_t number) {
    return Answer::Line{
        name, caption, to_qt(game.look.sentence(match.world_at(found->moment), record, number)),
        jump_to({at.branch, record.turn, tick_after(record, number)}, selecting(number))};
  };

  const Effect& effect = found->effects.front();
  answer.lines.push_back({"why_change", QObject::tr("Change"), before_and_after(found->change),
                          jump_to(found->moment, selecting(found->change.effect))});
  answer.lines.push_back(effect_line("why_effect", QObject::tr("Effect"), found->change.effect));
  // Modifiers are of the present moment, so the cursor stays with them.
  if (modified.modifiers.empty()) {
    answer.arrive = answer.lines.back().action;
  }
  if (!effect.rule.empty()) {
    if (const auto card = card_at(match, found->moment, game, CardKind::action, effect.card)) {
      add_card(answer, QObject::tr("Card"), *card, game.look);
    }
  }
  add_source(answer, effect.source);
  for (const Effect& caused : found->effects) {
    if (caused.parent != 0) {
      answer.lines.push_back(effect_line("why_cause", QObject::tr("Cause"), caused.parent));
    }
  }
  QString move = QObject::tr("Turn %1").arg(record.turn.number);
  QString deed = deed_of(found->move);
  if (const std::optional<EntityId>& player = found->move.player) {
    move += " · " + to_qt(game.look.title(match.world_at(found->moment), *player));
    deed = to_qt(game.look.decision(match.world_at(found->moment), record, found->move_number));
  }
  answer.lines.push_back(
      {"why_move", QObject::tr("Move"), move + ": " + deed,
       jump_to({at.branch, record.turn, found->move.last_tick}, {stat.entity, stat.key})});
  return answer;
}

Answer answer_why_not(Match& match, const Moment& at, const Text& rule, const EntityId& subject,
                      const GameInfo& game) {
  constexpr std::size_t most_hearings = 10;
  const RuleExplanation found = explain_rule(match, at, rule, subject);
  Answer answer{QObject::tr("Why not “%1” on %2 in turn %3?")
                    .arg(to_qt(rule), to_qt(game.look.title(match.world_at(at), subject)),
                         QString::number(at.turn.number))};
  if (found.hearings.empty()) {
    for (const std::string& reason : found.reasons | std::views::take(most_hearings)) {
      answer.lines.push_back({"why_reason", {}, as_sentence(reason)});
    }
  }
  for (std::size_t index = 0; index < std::min(found.hearings.size(), most_hearings); ++index) {
    add_hearing(answer, match, at, game, found.hearings[index], found.reasons.at(index));
  }
  if (found.hearings.size() > most_hearings) {
    answer.lines.push_back(
        {"why_reason",
         {},
         QObject::tr("It had %1 chances in all, and %2.")
             .arg(found.hearings.size())
             .arg(found.fired ? QObject::tr("fired at least once") : QObject::tr("never fired"))});
  }
  answer.lines.push_back({"why_rule", QObject::tr("Rule"), to_qt(rule),
                          [rule](Cursor& cursor) { cursor.select_entity(rule_entity(rule)); }});
  return answer;
}

std::vector<Text> rules_for(const World& world, const EntityId& entity) {
  std::vector<Text> names;
  for (const EntityId& rule : world.all(kinds::rule)) {
    if (!world.is(rule, kinds::rule)) {
      continue;
    }
    const Text name(rule.view().substr(rule_prefix.size()));
    const Value& when = world.get(rule, keys::when);
    // With no `on`, a rule runs on a player if it is a move, on an event's subject, or on the
    // world.
    const auto brings_it = [&](const Value& event) {
      if (event == Value(events::move)) {
        return std::ranges::count(players_of(world), entity) > 0;
      }
      const bool is_of_turn = event.is_nil() || event == Value(events::each_turn) ||
                              event == Value(events::turn_start) ||
                              event == Value(events::turn_end);
      return (!is_of_turn && event != Value(events::modifier)) || entity == world_entity;
    };
    if (world.get(rule, keys::on).is_nil()
            ? std::ranges::any_of(when.is(ValueType::list) ? when.as_list() : Value::List{when},
                                  brings_it)
            : is_subject(world, name, entity)) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace elsewhen::ide
