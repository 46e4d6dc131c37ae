#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/scene.h"

#include "facades/facade_scope.h"
#include "firing/firing.h"
#include "rulebook/require_card.h"
#include "state/result.h"

/// The verbs of a Scene for facades, questions and sealed moves.

namespace elsewhen {

void Scene::imagine_as(const EntityId& viewer, const std::function<void(Scene&)>& body) {
  const FacadeScope facade(*referee_, viewer, FacadeScope::Need::always);
  imagine(body);
}

FacadeScope& Scene::facade() {
  if (firing().step().kind() != Step::Kind::view) {
    throw Error(ErrorKind::bad_request, "only a facade can hide or mask",
                {.advice = "Declare one with game.facade."});
  }
  return *referee_->facade_;
}

void Scene::hide(const EntityId& entity) {
  facade().hide(entity);
}

void Scene::hide(const EntityId& entity, const Key& key) {
  facade().hide(entity, key);
}

void Scene::mask(const EntityId& thing, const std::vector<Key>& kept) {
  facade().mask(thing, kept);
}

void Scene::ask(Question question) {
  if (!firing().step().emits_events()) {
    throw Error(ErrorKind::bad_request, "only an action of a rule or a move can ask a question",
                {.advice = "To open a match with one, ask at turn_start."});
  }
  require_playing(world(), question.player);
  require_card(referee_->rulebook(), CardKind::action, question.card);
  std::set<std::string> labels;
  for (const Question::Choice& choice : question.choices) {
    if (choice.value.is_nil() || !labels.insert(to_label(choice.value)).second) {
      throw Error(ErrorKind::bad_request,
                  fmt::format("each answer must be a value with a spelling of its own, unlike {}",
                              to_string(choice.value)));
    }
  }
  if (labels.empty()) {
    throw Error(ErrorKind::bad_request, "a question needs a choice to answer it with");
  }
  firing().ask(std::move(question));
}

std::vector<Value> Scene::waiting() {
  return firing().resumable();
}

void Scene::together(const std::vector<EntityId>& players) {
  for (const EntityId& player : players) {
    require_playing(world(), player);
  }
  Value::List in_seat_order;
  for (const EntityId& player : players_of(world())) {
    if (std::ranges::count(players, player) > 0) {
      in_seat_order.emplace_back(player);
    }
  }
  journal().write(world_entity, keys::together, Value::list_or_nil(std::move(in_seat_order)));
}

}  // namespace elsewhen
