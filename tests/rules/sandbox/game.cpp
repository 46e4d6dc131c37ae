#include "game.h"

#include <memory>
#include <stdexcept>
#include <utility>

#include "support/errors.h"

namespace elsewhen::test {
namespace {

std::string pop_text(lua_State* lua) {
  std::size_t size = 0;
  const char* bytes = luaL_tolstring(lua, -1, &size);
  std::string text(bytes, size);
  lua_pop(lua, 2);
  return text;
}

Game& game_of(lua_State* lua) {
  return *static_cast<Game*>(lua_touserdata(lua, lua_upvalueindex(1)));
}

int user_value(lua_State* lua) {
  lua_getiuservalue(lua, 1, 1);
  return 1;
}

/// Wraps the first argument in a userdata.
int wrap(lua_State* lua, const char* type) {
  lua_newuserdatauv(lua, 0, 1);
  lua_pushvalue(lua, 1);
  lua_setiuservalue(lua, -2, 1);
  luaL_setmetatable(lua, type);
  return 1;
}

int make_entity(lua_State* lua) {
  return wrap(lua, "entity");
}

int make_frozen(lua_State* lua) {
  return wrap(lua, "frozen");
}

int frozen_index(lua_State* lua) {
  user_value(lua);
  lua_pushvalue(lua, 2);
  lua_rawget(lua, -2);
  return 1;
}

int frozen_length(lua_State* lua) {
  user_value(lua);
  lua_len(lua, -1);
  return 1;
}

int frozen_assignment(lua_State* /*lua*/) {
  throw Error(ErrorKind::bad_request, "this list is immutable");
}

/// A closure over the iterator of the plain table inside.
int frozen_step(lua_State* lua) {
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_call(lua, 0, 2);
  return 2;
}

int frozen_pairs(lua_State* lua) {
  lua_getglobal(lua, "pairs");
  user_value(lua);
  lua_call(lua, 1, 1);
  lua_pushcclosure(lua, frozen_step, 1);
  return 1;
}

int refuse(lua_State* lua) {
  if (lua_isnone(lua, 1)) {
    throw std::out_of_range("no such square");
  }
  throw Error(ErrorKind::illegal_move, "the way is blocked",
              {.where = luaL_checkstring(lua, 1), .advice = "Go round."});
}

int fail_disk(lua_State* /*lua*/) {
  throw Error(ErrorKind::storage, "the disk is full");
}

void set_function(lua_State* lua, const char* name, lua_CFunction function) {
  lua_pushcfunction(lua, function);
  lua_setfield(lua, -2, name);
}

void push_protected_metatable(lua_State* lua, const char* type) {
  luaL_newmetatable(lua, type);
  lua_pushstring(lua, type);
  lua_setfield(lua, -2, "__metatable");
}

void add_userdata(lua_State* lua) {
  push_protected_metatable(lua, "entity");
  set_function(lua, "__tostring", user_value);
  push_protected_metatable(lua, "frozen");
  set_function(lua, "__index", frozen_index);
  set_function(lua, "__len", frozen_length);
  set_function(lua, "__newindex", guarded<frozen_assignment>);
  set_function(lua, "__pairs", frozen_pairs);
  lua_pushboolean(lua, 1);
  lua_setfield(lua, -2, "__frozen");
  lua_pop(lua, 2);
  lua_register(lua, "entity", make_entity);
  lua_register(lua, "frozen", make_frozen);
}

std::string one_card(const std::string& body) {
  return "card(function(...) " + body + "\nend)";
}

}  // namespace

Game::Game(const std::string& text, const Budgets& budgets, Modules modules)
    : modules_(std::move(modules)), sandbox_(budgets, host()) {
  lua_State* lua = sandbox_.lua();
  add_userdata(lua);
  lua_register(lua, "refuse", guarded<refuse>);
  lua_register(lua, "fail_disk", guarded<fail_disk>);
  lua_pushlightuserdata(lua, this);
  lua_pushcclosure(lua, guarded<keep_card>, 1);
  lua_setglobal(lua, "card");
  lua_pushlightuserdata(lua, this);
  lua_pushcclosure(lua, guarded<play_card>, 1);
  lua_setglobal(lua, "play");
  sandbox_.run({.path = "game.lua", .text = text});
  sandbox_.seal();
}

Sandbox::Host Game::host() {
  const auto find_module = [this](const std::string& module) -> std::optional<Script> {
    modules_asked_.push_back(module);
    if (!modules_.contains(module)) {
      return std::nullopt;
    }
    return Script{.path = module + ".lua", .text = modules_.at(module)};
  };
  return {.find_module = find_module,
          .print = [this](std::string_view line) { printed_.emplace_back(line); }};
}

int Game::keep_card(lua_State* lua) {
  Game& game = game_of(lua);
  game.cards_.push_back(game.sandbox_.keep());
  return 0;
}

int Game::play_card(lua_State* lua) {
  const std::string result = game_of(lua).play(static_cast<std::size_t>(luaL_checkinteger(lua, 1)));
  lua_pushstring(lua, result.c_str());
  return 1;
}

void Game::push(std::size_t card) {
  lua_rawgeti(sandbox_.lua(), LUA_REGISTRYINDEX, cards_.at(card - 1));
}

std::string Game::play(std::size_t card) {
  push(card);
  sandbox_.call(0, 1);
  return pop_text(sandbox_.lua());
}

Error Game::failure(std::size_t card) {
  return error_from([&] { play(card); });
}

std::string result_of(const std::string& body, const Budgets& budgets) {
  return Game(one_card(body), budgets).play();
}

Error failure_of(const std::string& body, const Budgets& budgets) {
  return Game(one_card(body), budgets).failure();
}

Error failure_of_loading(const std::string& text, const Modules& modules) {
  return error_from([&] { const Game game(text, {}, modules); });
}

std::string stock_result_of(const std::string& body) {
  const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
  luaL_openlibs(lua.get());
  if (luaL_loadbuffer(lua.get(), body.data(), body.size(), "@game.lua") != LUA_OK ||
      lua_pcall(lua.get(), 0, 1, 0) != LUA_OK) {
    throw std::runtime_error(pop_text(lua.get()));
  }
  return pop_text(lua.get());
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (; times > 0; --times) {
    all += text;
  }
  return all;
}

}  // namespace elsewhen::test
