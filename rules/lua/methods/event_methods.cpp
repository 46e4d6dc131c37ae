#include "lua/binding/binding.h"
#include "lua/binding/userdata.h"
#include "world_methods.h"

/// The methods of `world` that emit, alter and cancel events.

namespace elsewhen {
namespace {

/// What emitting an event counts as, in instructions.
constexpr std::int64_t cost_of_an_event = 10;

int emit(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const Text event = binding.text_at(2, "the event");
  const EntityId subject =
      lua_isnoneornil(lua, 3) ? world_entity : binding.entity_at(3, "the event's subject");
  Sandbox::charge(lua, cost_of_an_event);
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

}  // namespace

void add_event_methods(lua_State* lua) {
  add_methods(lua,
              {{"emit", guarded<emit>}, {"alter", guarded<alter>}, {"cancel", guarded<cancel>}});
}

}  // namespace elsewhen
