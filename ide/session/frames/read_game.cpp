#include "read_game.h"

#include <algorithm>

#include "elsewhen/error.h"

namespace elsewhen::ide {
namespace {

Card without_code(const Card& card) {
  return {card.name, card.kind, card.description, card.source, {}, card.parameters};
}

MoveParts outline_of(const MoveForm& form) {
  MoveParts outline{.fixed_cost = form.fixed_cost, .cost_varies = form.cost != nullptr};
  for (const MoveStep& step : form.steps) {
    outline.steps.push_back({step.name, step.text, step.prereqs, step.cost != nullptr});
    outline.cost_varies |= outline.steps.back().has_cost;
  }
  return outline;
}

void copy_declarations(const Rulebook& rulebook, GameInfo& info) {
  info.look = Look(rulebook.look());
  info.options = rulebook.options();
  for (const Card* card : rulebook.cards()) {
    if (card->kind != CardKind::hook) {
      info.cards.push_back(without_code(*card));
    }
  }
  for (const auto& [rule, modifier] : rulebook.modifiers()) {
    info.modifiers.emplace(rule, Modifier{modifier.stat, without_code(modifier.card)});
  }
  for (const Text& rule : rulebook.rules_in_code()) {
    if (const MoveForm* form = rulebook.find_move(rule)) {
      info.moves.emplace(rule, outline_of(*form));
    }
  }
  info.figures = rulebook.figures();
  info.clock = rulebook.clock();
  info.has_facades = std::ranges::any_of(rulebook.rules(), [](const RuleDeclaration& rule) {
    return std::ranges::count(rule.when, events::view) > 0;
  });
}

}  // namespace

GameInfo read_game(RuleShelf& shelf, const std::string& version, std::vector<Problem>& problems) {
  GameInfo info{.version = version, .source = {}};
  try {
    info.source = shelf.source(version);
    copy_declarations(*shelf.get(version), info);
    info.playable = true;
  } catch (const Error& failure) {
    problems.push_back(problem_from(failure));
  }
  return info;
}

}  // namespace elsewhen::ide
