#include <optional>

#include "../charges.h"
#include "binding.h"
#include "userdata.h"

/// The methods of `world` for events, turns, results and hypotheticals.

namespace elsewhen {
namespace {

/// What setting up a hypothetical, a move or a turn counts as, in instructions.
constexpr std::int64_t cost_of_play = 100;

/// The engine's own part in these is not counted, and may be large.
void charge_for_play(lua_State* lua) {
  Sandbox::charge(lua, cost_of_play);
  Sandbox::check_time(lua);
}

int emit(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const Text event = binding.text_at(2, "the event");
  const EntityId subject =
      lua_isnoneornil(lua, 3) ? world_entity : binding.entity_at(3, "the event's subject");
  Sandbox::charge(lua, 10);
  binding.unlocked_scene().emit(event, subject, binding.value_at(4));
  return 0;
}

int alter(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  binding.unlocked_scene().alter(binding.value_at(2));
  return 0;
}

int cancel(lua_State* lua) {
  Binding::of_world(lua).unlocked_scene().cancel();
  return 0;
}

int end_turn(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  binding.unlocked_scene().end_turn(lua_isnoneornil(lua, 2)
                                        ? std::nullopt
                                        : std::optional(binding.entity_at(2, "the next player")));
  return 0;
}

int give_move(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  binding.unlocked_scene().give_move(binding.entity_at(2, "the player"));
  return 0;
}

int win(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  binding.unlocked_scene().win(binding.entity_at(2, "the winner"));
  return 0;
}

int lose(lua_State* lua) {
  Scene& scene = Binding::of_world(lua).unlocked_scene();
  std::vector<Standing> standings;
  for (const EntityId& player : players_of(scene.world())) {
    standings.push_back({player, 2});
  }
  scene.finish(standings);
  return 0;
}

/// `entry` is a score, or a map with `rank` and `score`.
Standing standing_of(const Value& player, const Value& entry) {
  if (!player.is(ValueType::entity) && !player.is(ValueType::text)) {
    throw Error(ErrorKind::bad_request, "each standing needs its player",
                {.advice = "Write { player = p, rank = 1, score = 10 }."});
  }
  Standing standing{.player = EntityId(player.view()), .score = entry};
  if (entry.is(ValueType::map)) {
    standing.score = entry.at("score");
    if (const Value& rank = entry.at("rank"); !rank.is_nil()) {
      standing.rank = rank.as_integer();
    }
  }
  return standing;
}

int finish(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const Value given = binding.value_at(2);
  std::vector<Standing> standings;
  if (given.is(ValueType::map)) {
    for (const auto& [player, entry] : given.as_map()) {
      standings.push_back(standing_of(player, entry));
    }
  } else if (!given.is_nil()) {
    for (const Value& entry : binding.list_at(2, "the standings")) {
      const bool in_order = !entry.is(ValueType::map);
      standings.push_back(
          in_order ? standing_of(entry, Value::map({{"rank", std::ssize(standings) + 1}}))
                   : standing_of(entry.at("player"), entry));
    }
  }
  binding.unlocked_scene().finish(standings);
  return 0;
}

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

Decision decision_at(Binding& binding, int index) {
  const Value given = binding.value_at(index);
  if (!given.at("move").is(ValueType::text)) {
    binding.refuse(index, "the move", "an item of world:moves()");
  }
  return {given.at("move").as_text(), given.at("choice")};
}

Value as_item(const Decision& decision) {
  return Value::map({{"move", decision.move}, {"choice", decision.choice}});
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

/// Calls the function at index 2 in a hypothetical, and returns the number of its results.
int imagine_for(Binding& binding, const std::optional<EntityId>& viewer) {
  lua_State* lua = binding.lua();
  if (!lua_isfunction(lua, 2)) {
    binding.refuse(2, "what to imagine", "a function");
  }
  charge_for_play(lua);
  // The results are packed into the slot below the visit, which restores the stack above it.
  constexpr int results = 3;
  lua_settop(lua, 2);
  lua_newtable(lua);
  int count = 0;
  const auto body = [&](Scene& scene) {
    Binding::Visit visit(binding, &scene);
    lua_pushvalue(lua, 2);
    binding.push_world();
    visit.call(1);
    count = lua_gettop(lua) - results;
    for (int position = count; position > 0; --position) {
      lua_rawseti(lua, results, position);
    }
  };
  if (viewer) {
    Sandbox::charge(lua, static_cast<std::int64_t>(binding.scene().world().size()));
    binding.unlocked_scene().imagine_as(*viewer, body);
  } else {
    binding.unlocked_scene().imagine(body);
  }
  luaL_checkstack(lua, count, nullptr);
  for (int position = 1; position <= count; ++position) {
    lua_rawgeti(lua, results, position);
  }
  return count;
}

int imagine(lua_State* lua) {
  return imagine_for(Binding::of_world(lua), std::nullopt);
}

int imagine_as(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const EntityId viewer = binding.entity_at(2, "the viewer");
  lua_remove(lua, 2);
  return imagine_for(binding, viewer);
}

int play(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  charge_for_play(lua);
  if (lua_type(lua, 2) == LUA_TSTRING) {
    const Text text = binding.text_at(2, "the move");
    binding.unlocked_scene().play(text.view());
  } else {
    binding.unlocked_scene().play(decision_at(binding, 2));
  }
  return 0;
}

int run(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  charge_for_play(lua);
  binding.unlocked_scene().run(lua_isnoneornil(lua, 2) ? 1 : binding.integer_at(2, "the turns"));
  return 0;
}

int settle(lua_State* lua) {
  Binding::of_world(lua).unlocked_scene().settle();
  return 0;
}

}  // namespace

void add_play_methods(lua_State* lua) {
  add_methods(lua, {{"emit", guarded<emit>},
                    {"alter", guarded<alter>},
                    {"cancel", guarded<cancel>},
                    {"judge", guarded<judge>},
                    {"cost", guarded<cost>},
                    {"end_turn", guarded<end_turn>},
                    {"give_move", guarded<give_move>},
                    {"win", guarded<win>},
                    {"lose", guarded<lose>},
                    {"finish", guarded<finish>},
                    {"moves", guarded<moves>},
                    {"can_move", guarded<can_move>},
                    {"notation", guarded<notation>},
                    {"imagine", guarded<imagine>},
                    {"as", guarded<imagine_as>},
                    {"play", guarded<play>},
                    {"run", guarded<run>},
                    {"settle", guarded<settle>}});
}

}  // namespace elsewhen
