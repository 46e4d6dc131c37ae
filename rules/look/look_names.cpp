#include "look_names.h"

#include <algorithm>

#include <fmt/format.h>

#include "look_fields.h"
#include "values/names.h"

namespace elsewhen {
namespace {

using Names = std::vector<std::string>;

void require(const Field& field, const std::string& name, const std::string& what,
             const Names& known) {
  field.checking([&] { require_among(what, name, known); });
}

template <typename IsKnown>
void check_blanks(const Field& sentences, const IsKnown& is_known, const std::string& advice) {
  for (const Field& field : sentences.items()) {
    const Phrase sentence = phrase_in(field);
    for (const Phrase::Blank& blank : sentence.blanks()) {
      if (!is_known(blank)) {
        field.blame({ErrorKind::bad_input,
                     fmt::format("a sentence does not know '{}'", blank.front().view()),
                     {.advice = advice}});
      }
    }
  }
}

bool is_of_any_effect(const Phrase::Blank& blank) {
  return blanks::is_role(blank[0]) || blank[0] == blanks::plan ||
         blanks::is_part_of_change(blank[0]) ||
         (blank.size() > 1 && blanks::is_part_of_change(blank[1]));
}

std::string advice_on_blanks(std::string_view own) {
  return fmt::format(
      "It knows {}; subject, event, created, destroyed, plan, winner and out; and entity, old, "
      "new, change, entities and count, which may follow a stat as in {{location.new}}.",
      own);
}

void check_plans(const Field& types) {
  const std::string advice = advice_on_blanks("the reason, if the plan is cancelled");
  for (const Field& type : types.entries()) {
    check_blanks(type.at("sentence"), is_of_any_effect, advice);
    check_blanks(
        type.at("cancelled"),
        [](const Phrase::Blank& blank) {
          return is_of_any_effect(blank) || blank[0] == blanks::reason;
        },
        advice);
  }
}

void check_cards(const Field& faces, const Rulebook& rulebook) {
  Names cards{"unseen"};  // What a viewer sees change for no visible reason.
  for (const Card* card : rulebook.cards()) {
    if (card->kind != CardKind::hook) {
      cards.push_back(card->name.str());
    }
  }
  for (const auto& [name, modifier] : rulebook.modifiers()) {
    cards.push_back(name.str());
  }
  for (const Field& face : faces.entries()) {
    const std::string name = to_label(face.key());
    require(face, name, "card", cards);
    const Card* action = rulebook.find_card(CardKind::action, name);
    check_blanks(
        face.at("sentence"),
        [action](const Phrase::Blank& blank) {
          return is_of_any_effect(blank) ||
                 (action != nullptr &&
                  std::ranges::count(action->parameters, blank[0], &Stat::key) > 0);
        },
        advice_on_blanks("the card's parameters"));
  }
}

void check_steps(const Field& face, const MoveForm& form) {
  Names known{blanks::player.str(), blanks::choice.str()};
  for (const MoveStep& step : form.steps) {
    known.push_back(step.name.str());
  }
  // The keys of any other choice are known only in play.
  check_blanks(
      face.at("sentence"),
      [&](const Phrase::Blank& blank) {
        return form.steps.empty() || std::ranges::count(known, blank[0].str()) > 0;
      },
      fmt::format("It knows {}.", fmt::join(known, ", ")));
}

}  // namespace

void check_look_names(const Field& look, const Rulebook& rulebook) {
  check_cards(look.at("cards"), rulebook);
  check_plans(look.at("plans"));

  Names moves;
  for (const RuleDeclaration& rule : rulebook.rules()) {
    if (rulebook.find_move(rule.name) != nullptr) {
      moves.push_back(rule.name.str());
    }
  }
  for (const Field& gesture : look.at("gestures").entries()) {
    require(gesture, to_label(gesture.key()), "move", moves);
  }
  for (const Field& face : look.at("moves").entries()) {
    require(face, to_label(face.key()), "move", moves);
    check_steps(face, *rulebook.find_move(to_label(face.key())));
  }
  if (const Field end_turn = look.at("end_turn"); end_turn.is_given()) {
    require(end_turn, end_turn.text(), "move", moves);
    if (const MoveForm& form = *rulebook.find_move(end_turn.text());
        form.choices || !form.steps.empty()) {
      end_turn.refuse("a move without a choice");
    }
  }
}

}  // namespace elsewhen
