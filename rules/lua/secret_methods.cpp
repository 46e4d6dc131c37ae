#include <algorithm>
#include <limits>

#include "elsewhen/piles.h"

#include "../selector.h"
#include "binding.h"
#include "userdata.h"

/// The methods of `world` for facades, piles, questions and sealed moves.

namespace elsewhen {
namespace {

/// What ordering one card of a pile counts as, in instructions.
constexpr std::int64_t cost_of_a_card = 20;

/// One entity, or a list of them.
std::vector<EntityId> entities_at(Binding& binding, int index, std::string_view what) {
  if (!lua_istable(binding.lua(), index) && binding.frozen_at(index) == nullptr) {
    return {binding.entity_at(index, what)};
  }
  std::vector<EntityId> entities;
  for (const Text& name : names_in(Value::list(binding.list_at(index, what)))) {
    entities.emplace_back(name);
  }
  return entities;
}

std::optional<EntityId> viewer_at(Binding& binding, int index) {
  return lua_isnoneornil(binding.lua(), index)
             ? std::nullopt
             : std::optional(binding.entity_at(index, "the viewer"));
}

std::int64_t count_at(const Binding& binding, int index) {
  return lua_isnoneornil(binding.lua(), index) ? 1 : binding.integer_at(index, "the count");
}

EntityId pile_at(Binding& binding, int index) {
  EntityId pile = binding.entity_at(index, "the pile");
  Sandbox::charge(binding.lua(),
                  cost_of_a_card * std::ssize(binding.scene().world().contents(pile)));
  return pile;
}

int hide(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  for (const EntityId& entity : entities_at(binding, 2, "what to hide")) {
    Sandbox::charge(lua, cost_of_a_card);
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
  for (const EntityId& thing : entities_at(binding, 2, "what to mask")) {
    binding.unlocked_scene().mask(thing, names_in(binding.value_at(3)));
  }
  return 0;
}

int pile(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const EntityId name = binding.entity_at(2, "the pile's name");
  const Text sight = binding.text_at(3, "who sees the pile");
  if (sight != piles::open && sight != piles::owner && sight != piles::closed) {
    throw unknown_name("sort of pile called", sight.str(), {"open", "owner", "closed"});
  }
  std::vector<Stat> stats = binding.stats_at(4);
  for (auto& [key, value] : stats) {
    if ((key == Key("owner") || key == keys::location) && value.is(ValueType::text)) {
      value = EntityId(value.as_text());
    }
  }
  stats.push_back({keys::pile, sight});
  binding.push(binding.unlocked_scene().edit().create(kinds::thing, name, stats));
  return 1;
}

int cards(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  binding.push_sequence(cards_in(binding.scene().world(), pile_at(binding, 2)));
  return 1;
}

int top(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const std::vector<EntityId> all = cards_in(binding.scene().world(), pile_at(binding, 2));
  binding.push(all.empty() ? nil : Value(all.front()));
  return 1;
}

int draw(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  Scene& scene = binding.unlocked_scene();
  const std::vector<EntityId> drawn =
      top_cards(scene.world(), pile_at(binding, 2), count_at(binding, 4));
  const Value to = lua_isnoneornil(lua, 3) ? nil : Value(binding.entity_at(3, "where to"));
  luaL_checkstack(lua, static_cast<int>(drawn.size()) + LUA_MINSTACK, nullptr);
  for (const EntityId& card : drawn) {
    if (!to.is_nil()) {
      pile_at(binding, 3);
    }
    scene.set(card, keys::location, to);
    binding.push(card);
  }
  return static_cast<int>(drawn.size());
}

int put(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const Value depth = binding.value_at(4);
  if (!depth.is_nil() && depth != Value("bottom") && binding.integer_at(4, "the depth") < 0) {
    binding.refuse(4, "the depth", "0 or more");
  }
  std::size_t under = depth.is_nil() ? 0 : std::numeric_limits<std::size_t>::max();
  if (lua_type(lua, 4) == LUA_TNUMBER) {
    under = static_cast<std::size_t>(binding.integer_at(4, "the depth"));
  }
  const EntityId card = binding.entity_at(2, "the card");
  put_card(binding.unlocked_scene().edit(), card, pile_at(binding, 3), under);
  return 0;
}

int peek(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  std::vector<EntityId> seen = cards_in(binding.scene().world(), pile_at(binding, 2));
  seen.resize(static_cast<std::size_t>(
      std::clamp<std::int64_t>(count_at(binding, 3), 0, std::ssize(seen))));
  if (const std::optional<EntityId> viewer = viewer_at(binding, 4)) {
    for (const EntityId& card : seen) {
      reveal_card(binding.unlocked_scene().edit(), card, viewer);
    }
  }
  binding.push_sequence(seen);
  return 1;
}

int reveal(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  for (const EntityId& card : entities_at(binding, 2, "the card")) {
    reveal_card(binding.unlocked_scene().edit(), card, viewer_at(binding, 3));
  }
  return 0;
}

Question::Choice choice_from(const Value& given) {
  const bool has_text = given.is(ValueType::list) && given.as_list().size() == 2 &&
                        given.as_list().back().is(ValueType::text);
  return has_text ? Question::Choice{given.as_list().front(), to_label(given.as_list().back())}
                  : Question::Choice{given};
}

int ask(lua_State* lua) {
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
                                         : entities_at(binding, 2, "the players"));
  return 0;
}

}  // namespace

void add_secret_methods(lua_State* lua) {
  add_methods(lua, {{"hide", guarded<hide>},
                    {"mask", guarded<mask>},
                    {"pile", guarded<pile>},
                    {"cards", guarded<cards>},
                    {"top", guarded<top>},
                    {"draw", guarded<draw>},
                    {"put", guarded<put>},
                    {"peek", guarded<peek>},
                    {"reveal", guarded<reveal>},
                    {"ask", guarded<ask>},
                    {"waiting", guarded<waiting>},
                    {"together", guarded<together>}});
}

}  // namespace elsewhen
