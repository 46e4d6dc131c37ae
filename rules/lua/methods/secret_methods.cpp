#include <algorithm>

#include "lua/binding/binding.h"
#include "lua/binding/userdata.h"
#include "values/names.h"
#include "world_methods.h"

/// The methods of `world` for facades, questions and sealed moves.

namespace elsewhen {
namespace {

/// What hiding one entity counts as, in instructions.
constexpr std::int64_t cost_of_hiding = 20;

int hide(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  for (const EntityId& entity : binding.entities_at(2, "what to hide")) {
    Sandbox::charge(lua, cost_of_hiding);
    if (lua_isnoneornil(lua, 3)) {
      binding.unlocked_scene().hide(entity);
    }
    for (const Key& key : names_in(binding.value_at(3))) {
      binding.unlocked_scene().hide(entity, key);
    }
  }
  return 0;
}

int mask(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  for (const EntityId& thing : binding.entities_at(2, "what to mask")) {
    binding.unlocked_scene().mask(thing, names_in(binding.value_at(3)));
  }
  return 0;
}

Question::Choice choice_from(const Value& given) {
  const bool has_text = given.is(ValueType::list) && given.as_list().size() == 2 &&
                        given.as_list().back().is(ValueType::text);
  return has_text ? Question::Choice{given.as_list().front(), to_label(given.as_list().back())}
                  : Question::Choice{given};
}

int ask_player(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  constexpr int fields = 3;
  lua_settop(lua, fields);
  binding.check_fields(
      fields, {"text", "picture", "speaker", "choices", "card", "subject", "detail", "secret"});
  const auto value = [&binding](const char* name) {
    binding.push_field(fields, name);
    return binding.value_at(-1);
  };
  const auto text = [&binding](const char* name) {
    return binding.push_field(fields, name) == LUA_TNIL ? Text() : binding.text_at(-1, name);
  };
  Question question{.player = binding.entity_at(2, "the player"),
                    .text = text("text").str(),
                    .picture = text("picture").str(),
                    .speaker = value("speaker"),
                    .card = text("card"),
                    .detail = value("detail"),
                    .secret = value("secret").is_true()};
  if (binding.push_field(fields, "subject") != LUA_TNIL) {
    question.subject = binding.entity_at(-1, "the subject");
  }
  binding.push_field(fields, "choices");
  std::ranges::transform(binding.list_at(-1, "the choices"), std::back_inserter(question.choices),
                         choice_from);
  binding.unlocked_scene().ask(std::move(question));
  return 0;
}

int waiting(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  binding.push_sequence(binding.scene().waiting());
  return 1;
}

int together(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  Scene& scene = binding.unlocked_scene();
  scene.together(lua_isnoneornil(lua, 2) ? players_playing(scene.world())
                                         : binding.entities_at(2, "the players"));
  return 0;
}

}  // namespace

void add_secret_methods(lua_State* lua) {
  add_methods(lua, {{"hide", guarded<hide>},
                    {"mask", guarded<mask>},
                    {"ask", guarded<ask_player>},
                    {"waiting", guarded<waiting>},
                    {"together", guarded<together>}});
}

}  // namespace elsewhen
