#include "elsewhen/scene.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/figures.h"

#include "firing/firing.h"
#include "moves/move_finder.h"
#include "moves/move_reader.h"
#include "state/result.h"
#include "values/numbers.h"

namespace elsewhen {
namespace {

Key key_of_figure(const Referee& referee, const EntityId& keeper, const Text& name) {
  const std::vector<Figure>& figures = referee.rulebook().figures();
  if (std::ranges::count(figures, name, &Figure::name) == 0) {
    std::vector<std::string> known(figures.size());
    std::ranges::transform(figures, known.begin(),
                           [](const Figure& each) { return each.name.str(); });
    throw unknown_name("figure", name.str(), known);
  }
  if (keeper != world_entity) {
    require_player(referee.world(), keeper);
  }
  return figure_key(name);
}

}  // namespace

Turn Scene::turn() const {
  return referee_->turn();
}

Value Scene::option(const Text& name) const {
  return world().get(world_entity, keys::options).at(name);
}

const World* Scene::map() const {
  const std::optional<World>& map = referee_->rulebook().map();
  return map && firing_ != nullptr && firing_->step().kind() == Step::Kind::setup ? &*map : nullptr;
}

Value Scene::effective(const EntityId& entity, const Key& key) {
  return referee_->effective(entity, key).value;
}

Value Scene::figure(const EntityId& player, const Text& name) const {
  const Value& count = world().get(player, key_of_figure(*referee_, player, name));
  return count.is_nil() ? Value(0) : count;
}

void Scene::count(const EntityId& player, const Text& name, const Value& amount) {
  journal().write(player, figure_key(name), sum_of(figure(player, name), amount));
}

std::vector<Decision> Scene::legal_moves(const EntityId& player) {
  require_player(world(), player);
  return MoveFinder(*referee_, player).legal();
}

bool Scene::can_move(const EntityId& player) {
  require_player(world(), player);
  return !MoveFinder(*referee_, player).legal(1).empty();
}

std::string Scene::notation(const EntityId& player, const Decision& decision) {
  return MoveFinder(*referee_, player).notation(decision);
}

Verdict Scene::judge(const EntityId& player, std::string_view notation) {
  require_player(world(), player);
  return read_move(MoveFinder(*referee_, player), notation);
}

Cost Scene::cost(const EntityId& player, const Decision& decision) {
  require_player(world(), player);
  return MoveFinder(*referee_, player).cost(decision);
}

void Scene::imagine(const std::function<void(Scene&)>& body) {
  constexpr std::size_t deepest = 16;
  if (referee_->imagined_depth_ == deepest) {
    throw Error(ErrorKind::card_failed,
                fmt::format("hypotheticals may nest at most {} deep", deepest));
  }
  Referee scratch = *referee_;
  scratch.attended_.reset();
  ++scratch.imagined_depth_;
  scratch.dice_salt_ = hash_number(++imaginings_, hash_text("imagined", caller_key()));

  const Undo undo(*scratch.journal_);
  const Text name = "imagined";
  Step step(scratch, name, world_entity, name, Step::Kind::imagined);
  Firing firing(step, name, world_entity, name);
  scratch.journal_->begin_effect({.card = name, .subject = world_entity});
  Scene scene(scratch, &firing, name, world_entity);
  body(scene);
}

Hash Scene::caller_key() const {
  return hash_text(subject_->view(), hash_text(card_->view(), referee_->dice_salt_));
}

Firing& Scene::firing() {
  if (firing_ == nullptr) {
    throw Error(ErrorKind::bad_request,
                "only actions and the set-up may change the world or draw dice",
                {.advice = "Move this into an action, or try it out inside world:imagine."});
  }
  firing_->step().check_size();
  return *firing_;
}

Journal& Scene::journal() {
  firing();
  return *referee_->journal_;
}

Editor& Scene::edit() {
  return firing().editor();
}

void Scene::set(const EntityId& entity, const Key& key, const Value& value) {
  edit().set(entity, key, value);
}

Draw Scene::draw() {
  return firing().draw();
}

Draw Scene::draw(const Text& stream) {
  const Hash key = hash_value(stream, firing().step().seed_key());
  const Key counter = std::string(stream_prefix) + stream.str();
  const Value& drawn = world().get(world_entity, counter);
  const std::int64_t count = drawn.is_nil() ? 0 : drawn.as_integer();
  journal().write(world_entity, counter, count + 1);
  return {key, static_cast<std::uint64_t>(count)};
}

void Scene::emit(const Text& event, const EntityId& subject, const Value& detail) {
  firing().emit(event, subject, detail);
}

void Scene::alter(const Value& detail) {
  firing().alter(detail);
}

void Scene::cancel() {
  firing().cancel();
}

void Scene::end_turn(const std::optional<EntityId>& next) {
  Journal& record = journal();
  if (next) {
    require_player(world(), *next);
    record.write(world_entity, keys::next, first_playing_from(world(), *next));
    return;
  }
  const std::optional<EntityId> mover = player_in_turn(world());
  if (mover && world().turn_stats().next.is_nil()) {
    record.write(world_entity, keys::next, first_playing_after(world(), *mover));
  }
}

void Scene::give_move(const EntityId& player) {
  require_playing(world(), player);
  journal().write(world_entity, keys::to_move, player);
}

void Scene::drop_out(const std::vector<EntityId>& players) {
  record_drop_out(journal(), players);
  if (const Value next = world().turn_stats().next; !next.is_nil()) {
    end_turn(next.as_entity());
  } else if (const auto mover = player_in_turn(world());
             mover && has_dropped_out(world(), *mover) && !has_finished(world())) {
    end_turn();
  }
}

void Scene::finish(const std::vector<Standing>& standings) {
  record_result(journal(), standings);
}

void Scene::win(const EntityId& player_or_team) {
  const Value& team = world().get(player_or_team, keys::team);
  std::vector<Standing> winners{{.player = player_or_team, .rank = 1}};
  for (const EntityId& player : players_of(world())) {
    if (!team.is_nil() && world().get(player, keys::team) == team) {
      winners.push_back({.player = player, .rank = 1});
    }
  }
  finish(winners);
}

bool Scene::can_play() const {
  return firing_ != nullptr && firing_->step().kind() == Step::Kind::imagined &&
         firing_->is_opening();
}

void Scene::settle() {
  if (!can_play()) {
    throw Error(ErrorKind::bad_request, "a card can only play or run inside world:imagine");
  }
  firing_->dispatch();
  firing_->step().settle();
}

bool Scene::open() {
  settle();
  const bool due = referee_->open();
  firing_->step().catch_up();
  return due;
}

void Scene::play(const Decision& decision) {
  if (!open() || !MoveFinder(*referee_, player_to_move(world()).value()).allows(decision)) {
    throw Error(ErrorKind::illegal_move,
                fmt::format("the move '{}' with {} is not legal", decision.move.view(),
                            to_string(decision.choice)));
  }
  referee_->play(decision);
  firing_->step().catch_up();
}

void Scene::play(std::string_view notation) {
  settle();
  referee_->play(notation);
  firing_->step().catch_up();
}

void Scene::run(std::int64_t turns) {
  settle();
  for (; turns > 0 && !referee_->is_finished() && !referee_->awaits_decision(); --turns) {
    firing_->step().count_firings(1);
    referee_->run_world();
    firing_->step().catch_up();
  }
}

}  // namespace elsewhen
