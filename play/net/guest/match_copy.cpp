#include "elsewhen/match_copy.h"

#include <algorithm>
#include <utility>

#include "elsewhen/bundle.h"
#include "elsewhen/random_bytes.h"
#include "elsewhen/secrets.h"
#include "elsewhen/viewpoint.h"

namespace elsewhen::net {

MatchCopy::MatchCopy(Guest& guest, Plan plan)
    : guest_(&guest),
      plan_(std::move(plan)),
      file_(folder_.path() / "copy.db"),
      history_(create_match_file(file_, false)) {
  history_->add_branch({"main"}, MadeBy::play, std::nullopt);
  if (!catch_up()) {
    throw Error(ErrorKind::bad_input, "the host has sent no set-up");
  }
}

MatchCopy::~MatchCopy() = default;

bool MatchCopy::catch_up() {
  bool has_grown = false;
  // While the rules are being fetched, more moves may come.
  for (auto moves = guest_->take_moves(); !moves.empty(); moves = guest_->take_moves()) {
    for (const SeenMove& move : moves) {
      add(move);
    }
    has_grown = true;
  }
  history_->commit();
  return has_grown;
}

void MatchCopy::write(const EntityId& entity, const Key& key, const Value& value,
                      std::size_t effect) {
  if (Value old = world_.put(entity, key, value); old != value) {
    record_.changes.push_back({entity, key, std::move(old), value, effect});
  }
}

std::size_t MatchCopy::add_unseen_effect() {
  record_.effects.push_back({.card = unseen_card, .subject = world_entity});
  return record_.effects.size();
}

void MatchCopy::mark_as_copy() {
  const std::size_t effect = add_unseen_effect();
  const std::optional<EntityId>& player = guest_->welcome().player;
  write(world_entity, copy_for_key, player ? Value(*player) : Value(true), effect);
  write(world_entity, keys::seed, plan_.is_for_a_bot ? Value(random_seed()) : nil, effect);
}

/// A move of which nothing could be seen still needs a moment of its own.
void MatchCopy::take_a_tick() {
  const std::size_t effect = add_unseen_effect();
  const Value& idle = world_.get(world_entity, keys::idle);
  write(world_entity, keys::idle, idle.is_nil() ? 1 : idle.as_integer() + 1, effect);
}

void MatchCopy::add(const SeenMove& seen) {
  if (seen.turn != record_.turn) {
    record_ = {.turn = seen.turn};
  }
  const std::size_t earlier_effects = record_.effects.size();
  const Tick start = record_.last_tick();
  for (Effect effect : seen.effects) {
    effect.parent += effect.parent == 0 ? 0 : earlier_effects;
    record_.effects.push_back(std::move(effect));
  }
  for (const Change& change : seen.changes) {
    const bool names_rules = change.entity == world_entity && change.key == keys::rules &&
                             change.new_value.is(ValueType::text);
    write(change.entity, change.key,
          names_rules ? Value(own_version_of(to_label(change.new_value))) : change.new_value,
          earlier_effects + change.effect);
  }
  Move move = seen.move;
  if (move.kind == MoveKind::setup) {
    mark_as_copy();
    move.choice = Value::map({{"options", move.choice.at("options")},
                              {"rules", own_version_of(to_label(move.choice.at("rules")))}});
  } else if (move.kind != MoveKind::world && record_.last_tick() == start) {
    take_a_tick();
  }
  move.last_effect = record_.effects.size();
  move.last_tick = record_.last_tick();
  move.hash = world_.hash();
  record_.moves.push_back(std::move(move));
  history_->append(played_line, record_, record_.moves.size() - 1);
}

/// What the host sends may lack files, and is then another version.
std::string MatchCopy::own_version_of(const std::string& version) {
  if (!versions_.contains(version)) {
    const RuleSource source = find_rules(version);
    history_->add_rules(source);
    versions_[version] = source.version();
  }
  return versions_.at(version);
}

RuleSource MatchCopy::find_rules(const std::string& version) {
  const std::string name = guest_->welcome().game;
  std::optional<std::filesystem::path> own = plan_.game;
  if (!own && std::ranges::count(example_names(), name) > 0) {
    own = bundle_folder() / "examples" / name;
  }
  if (own) {
    if (const auto rules = load_game(*own, plan_.host); rules->version() == version) {
      return rules->source();
    }
  }
  Notice reply = guest_->ask(RulesRequest{version});
  if (auto* rules = std::get_if<Rules>(&reply)) {
    has_rules_ = has_rules_ && (rules->source.native_cards.empty() || plan_.host.native);
    return std::move(rules->source);
  }
  has_rules_ = false;
  return {.name = name, .native_cards = {"the host's rules"}};
}

}  // namespace elsewhen::net
