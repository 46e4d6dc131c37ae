#pragma once

#include <map>
#include <string>
#include <vector>

#include "elsewhen/sandbox.h"

namespace elsewhen::test {

using Modules = std::map<std::string, std::string>;

/// A sealed sandbox that has loaded `game.lua`, with a small host. Its scripts have these globals:
///
/// - `card(f)` keeps a function. Cards are counted from 1.
/// - `play(n)` calls card `n` through the host, and returns its result as text.
/// - `entity(name)` makes a userdata that prints as its name.
/// - `frozen(t)` makes an immutable userdata with the contents of `t`.
/// - `refuse(where)` throws an Error of kind `illegal_move` from there. With no argument it throws
///   a standard exception.
/// - `fail_disk()` throws an Error of kind `storage`, which names no place.
class Game {
public:
  explicit Game(const std::string& text, const Budgets& budgets = {}, Modules modules = {});

  /// Calls a card, and returns its one result as text.
  std::string play(std::size_t card = 1);
  Error failure(std::size_t card = 1);

  /// Pushes a card.
  void push(std::size_t card);

  Sandbox& sandbox() { return sandbox_; }
  const std::vector<std::string>& printed() const { return printed_; }
  const std::vector<std::string>& modules_asked() const { return modules_asked_; }

private:
  static int keep_card(lua_State* lua);
  static int play_card(lua_State* lua);
  Sandbox::Host host();

  Modules modules_;
  std::vector<std::string> modules_asked_;
  std::vector<std::string> printed_;
  std::vector<int> cards_;
  Sandbox sandbox_;
};

/// The result of a card with that body, which begins on line 1.
std::string result_of(const std::string& body, const Budgets& budgets = {});
Error failure_of(const std::string& body, const Budgets& budgets = {});
Error failure_of_loading(const std::string& text, const Modules& modules = {});

/// The result of a function with that body in stock Lua.
std::string stock_result_of(const std::string& body);

std::string repeated(const std::string& text, int times);

}  // namespace elsewhen::test
