#include <optional>

#include "charge_for_play.h"
#include "lua/binding/binding.h"
#include "lua/binding/userdata.h"
#include "move_items.h"
#include "state/charges.h"
#include "world_methods.h"

/// The methods of `world` that list, judge, price and write moves.

namespace elsewhen {
namespace {

/// The player at a stack index, or else the one to move. None if nobody can move.
std::optional<EntityId> mover_at(Binding& binding, int index) {
  charge_for_play(binding.lua());
  binding.unlocked_scene();  // Putting up a facade changes the world for a while.
  if (!lua_isnoneornil(binding.lua(), index)) {
    return binding.entity_at(index, "the player");
  }
  if (binding.scene().can_play() && !binding.unlocked_scene().open()) {
    return std::nullopt;
  }
  return player_to_move(binding.scene().world());
}

/// On the text at index 2.
Verdict verdict_on(Binding& binding, const std::optional<EntityId>& player) {
  const Text text = binding.text_at(2, "the move");
  return player ? binding.scene().judge(*player, text.view())
                : Verdict{.reason = "no player is to move"};
}

int push_refusal(Binding& binding, const Verdict& verdict) {
  lua_pushnil(binding.lua());
  binding.push(verdict.reason);
  binding.push(verdict.prereq.empty() ? nil : Value(verdict.prereq));
  return 3;
}

int judge(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const Verdict verdict = verdict_on(binding, mover_at(binding, 3));
  if (!verdict.decision) {
    return push_refusal(binding, verdict);
  }
  binding.push(as_item(*verdict.decision));
  return 1;
}

int cost(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const std::optional<EntityId> mover = mover_at(binding, 3);
  const EntityId player = mover.value_or(world_entity);
  if (lua_type(lua, 2) != LUA_TSTRING) {
    binding.push(as_declared(binding.scene().cost(player, decision_at(binding, 2)), player));
    return 1;
  }
  const Verdict verdict = verdict_on(binding, mover);
  if (!verdict.decision && verdict.prereq != forbidden_by_cost) {
    return push_refusal(binding, verdict);
  }
  binding.push(as_declared(verdict.cost, player));
  return 1;
}

int moves(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  std::vector<Value> found;
  if (const auto player = mover_at(binding, 2)) {
    for (const Decision& decision : binding.scene().legal_moves(*player)) {
      found.push_back(as_item(decision));
    }
  }
  binding.push_sequence(found);
  return 1;
}

int can_move(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const auto player = mover_at(binding, 2);
  binding.push(player && binding.scene().can_move(*player));
  return 1;
}

int notation(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const Decision decision = decision_at(binding, 2);
  binding.push(binding.scene().notation(mover_at(binding, 3).value_or(world_entity), decision));
  return 1;
}

}  // namespace

void add_move_methods(lua_State* lua) {
  add_methods(lua, {{"judge", guarded<judge>},
                    {"cost", guarded<cost>},
                    {"moves", guarded<moves>},
                    {"can_move", guarded<can_move>},
                    {"notation", guarded<notation>}});
}

}  // namespace elsewhen
