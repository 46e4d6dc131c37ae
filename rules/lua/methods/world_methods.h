#pragma once

#include <lua.hpp>

/// The methods of `world`, which `docs/lua.md` lists.

namespace elsewhen {

/// Each adds the methods in the file of its name to the table on top of the stack.
void add_dice_methods(lua_State* lua);
void add_entity_methods(lua_State* lua);
void add_event_methods(lua_State* lua);
void add_graph_methods(lua_State* lua);
void add_hypothetical_methods(lua_State* lua);
void add_move_methods(lua_State* lua);
void add_network_methods(lua_State* lua);
void add_pile_methods(lua_State* lua);
void add_player_methods(lua_State* lua);
void add_secret_methods(lua_State* lua);
void add_square_methods(lua_State* lua);
void add_time_methods(lua_State* lua);

/// All of them, as a Binding takes them.
inline void add_world_methods(lua_State* lua) {
  add_dice_methods(lua);
  add_entity_methods(lua);
  add_event_methods(lua);
  add_graph_methods(lua);
  add_hypothetical_methods(lua);
  add_move_methods(lua);
  add_network_methods(lua);
  add_pile_methods(lua);
  add_player_methods(lua);
  add_secret_methods(lua);
  add_square_methods(lua);
  add_time_methods(lua);
}

/// `math.random`, on the dice of the running card.
int math_random(lua_State* lua);

}  // namespace elsewhen
