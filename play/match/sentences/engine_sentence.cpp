#include "engine_sentence.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/archive.h"
#include "elsewhen/engine_cards.h"
#include "elsewhen/error.h"
#include "elsewhen/forfeit.h"
#include "elsewhen/question.h"
#include "elsewhen/result_name.h"

#include "look/guises.h"
#include "plan_sentence.h"

namespace elsewhen {
namespace {

/// As it is stored, and not as a Question: an edit may have put anything there.
Value first_question(const Value& questions) {
  return questions.is(ValueType::list) && !questions.as_list().empty() ? questions.as_list().front()
                                                                       : nil;
}

std::string asking(const EffectView& view) {
  const auto change = std::ranges::find(view.recorded(), keys::questions, &Change::key);
  const Value question = change == view.recorded().end() ? nil : first_question(change->new_value);
  const std::string player = view.title(view.effect().subject);
  const Value& text = question.at("text");
  const Value& speaker = question.at("speaker");
  if (text.is_nil()) {
    return player + " is asked a question";
  }
  return speaker.is_nil()
             ? fmt::format("{} is asked: \"{}\"", player, to_label(text))
             : fmt::format("{} to {}: \"{}\"", view.say(speaker), player, to_label(text));
}

std::string answering(const EffectView& view, const TurnRecord& record, std::size_t effect) {
  const std::string player = view.title(view.effect().subject);
  const bool is_in_a_move = !record.moves.empty() && effect <= record.moves.back().last_effect;
  const std::size_t move = is_in_a_move ? record.move_of(effect) : 0;
  if (move == 0 || record.moves[move - 1].choice.is_nil()) {
    return capitalised(player + " answers");
  }
  return text_of_answer(record, move)
      .value_or(capitalised(
          fmt::format("{} answers: {}", player, view.say(record.moves[move - 1].choice))));
}

std::string forfeiting(const EffectView& view) {
  const auto recorded = [&view](const Key& key) {
    const auto change = std::ranges::find(view.recorded(), key, &Change::key);
    return change == view.recorded().end() ? nil : change->new_value;
  };
  std::string words = view.title(view.effect().subject) + " forfeits";
  if (const Value result = recorded(keys::result); names_a_winner(result_name(result))) {
    words += fmt::format(", and {} wins", view.title(EntityId(to_label(result))));
  }
  const Value reason = recorded(forfeited_key);
  return capitalised(reason.is(ValueType::text) ? fmt::format("{}: {}", words, reason.view())
                                                : words);
}

std::string reading(const EffectView& view) {
  std::vector<std::string> findings;
  for (const Change& change : view.recorded()) {
    const Value& lookup = change.new_value;
    if (change.key != read_key || lookup.is_nil()) {
      continue;
    }
    const std::string moment = to_label(lookup.at("moment"));
    const Value& value = lookup.at("value");
    if (lookup.at("entity").is_nil()) {
      findings.push_back(value.is_nil() ? "there is no " + moment
                                        : fmt::format("{} is in turn {}", moment, view.say(value)));
    } else {
      findings.push_back(fmt::format("{}'s {} at {} is {}", view.say(lookup.at("entity")),
                                     in_words(to_label(lookup.at("key"))), moment,
                                     value.is_nil() ? "nothing" : view.say(value)));
    }
  }
  return "Another time is read: " + listing(findings);
}

}  // namespace

std::optional<std::string> text_of_answer(const TurnRecord& record, std::size_t move) {
  const Move& made = record.moves.at(move - 1);
  const auto first =
      record.changes.begin() + (move > 1 ? record.moves[move - 2].last_tick.number : 0);
  const auto last = record.changes.begin() + std::min(made.last_tick, record.last_tick()).number;
  if (made.kind != MoveKind::decision || first >= last || first->key == forfeited_key) {
    return std::nullopt;
  }
  const auto change = std::ranges::find(first, last, keys::questions, &Change::key);
  const Value text =
      change == last ? nil : first_question(change->old_value).at("texts").at(made.choice);
  return text.is_nil() ? std::nullopt : std::optional(to_label(text));
}

std::optional<std::string> engine_sentence(const EffectView& view, const TurnRecord& record,
                                           std::size_t effect) {
  const Effect& told = view.effect();
  if (const std::optional<EntityId> plan = view.plan()) {
    return plan_sentence(view, *plan);
  }
  if (view.is_engines(engine_cards::ask)) {
    return capitalised(asking(view));
  }
  if (view.is_engines(answer_name)) {
    return answering(view, record, effect);
  }
  if (view.is_engines(forfeit_name)) {
    return forfeiting(view);
  }
  if (view.is_engines(engine_cards::seal)) {
    return capitalised(view.title(told.subject) + " seals a choice");
  }
  if (view.is_engines(engine_cards::reveal)) {
    return "The choices are revealed";
  }
  if (view.is_engines(engine_cards::read)) {
    return reading(view);
  }
  if (view.is_engines(engine_cards::wake)) {
    return fmt::format("The rule {} wakes on {}", in_words(told.rule), view.title(told.subject));
  }
  return std::nullopt;
}

}  // namespace elsewhen
