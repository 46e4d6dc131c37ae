#include <optional>

#include "charge_for_play.h"
#include "lua/binding/binding.h"
#include "lua/binding/kept_results.h"
#include "lua/binding/userdata.h"
#include "move_items.h"
#include "world_methods.h"

/// The methods of `world` that begin a hypothetical, and that play within one.

namespace elsewhen {
namespace {

/// Calls the function at index 2 in a hypothetical, and returns the number of its results.
int imagine_for(Binding& binding, const std::optional<EntityId>& viewer) {
  lua_State* lua = binding.lua();
  if (!lua_isfunction(lua, 2)) {
    binding.refuse(2, "what to imagine", "a function");
  }
  charge_for_play(lua);
  lua_settop(lua, 2);
  KeptResults results(lua);
  const auto body = [&](Scene& scene) {
    Binding::Visit visit(binding, &scene);
    lua_pushvalue(lua, 2);
    binding.push_world();
    visit.call(1);
    results.take();
  };
  if (viewer) {
    Sandbox::charge(lua, static_cast<std::int64_t>(binding.scene().world().size()));
    binding.unlocked_scene().imagine_as(*viewer, body);
  } else {
    binding.unlocked_scene().imagine(body);
  }
  return results.push();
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

void add_hypothetical_methods(lua_State* lua) {
  add_methods(lua, {{"imagine", guarded<imagine>},
                    {"as", guarded<imagine_as>},
                    {"play", guarded<play>},
                    {"run", guarded<run>},
                    {"settle", guarded<settle>}});
}

}  // namespace elsewhen
