#include "bare_connect_four.h"

#include <array>
#include <memory>
#include <random>
#include <stdexcept>

#include <lua.hpp>

namespace elsewhen::bench {
namespace {

constexpr const char* lua_game = R"(
local matches = ...
local WIDTH, HEIGHT = 7, 6
local DIRECTIONS = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }
local random = math.random

local function has_four(board, player, column, row)
  for index = 1, #DIRECTIONS do
    local direction = DIRECTIONS[index]
    local dx, dy = direction[1], direction[2]
    local count, x, y = 1, column + dx, row + dy
    while board[x][y] == player do count, x, y = count + 1, x + dx, y + dy end
    x, y = column - dx, row - dy
    while board[x][y] == player do count, x, y = count + 1, x - dx, y - dy end
    if count >= 4 then return true end
  end
  return false
end

local legal, moves, wins = {}, 0, 0
for _ = 1, matches do
  local board, player = {}, 1
  for x = 0, WIDTH + 1 do board[x] = {} end -- An empty column on each side ends every line.
  while true do
    local count = 0
    for x = 1, WIDTH do
      if not board[x][HEIGHT] then
        count = count + 1
        legal[count] = x
      end
    end
    if count == 0 then break end
    local x = legal[random(count)]
    local y = #board[x] + 1
    board[x][y] = player
    moves = moves + 1
    if has_four(board, player, x, y) then
      if player == 1 then wins = wins + 1 end
      break
    end
    player = 3 - player
  end
end
return moves, wins
)";

class Board {
public:
  static constexpr int width = 7;
  static constexpr int height = 6;

  bool has_room(int x) const { return heights_[static_cast<std::size_t>(x)] < height; }

  /// Returns whether it makes four in a row.
  bool drop(int x, int player) {
    const int y = heights_[static_cast<std::size_t>(x)]++;
    discs_[index(x, y)] = player;
    const auto has_four = [&](int dx, int dy) {
      return run_from(x, y, dx, dy) + run_from(x, y, -dx, -dy) >= 3;
    };
    return has_four(1, 0) || has_four(0, 1) || has_four(1, 1) || has_four(1, -1);
  }

private:
  static std::size_t index(int x, int y) {
    return (static_cast<std::size_t>(x) * height) + static_cast<std::size_t>(y);
  }

  int run_from(int x, int y, int dx, int dy) const {
    const int player = discs_[index(x, y)];
    int count = 0;
    for (x += dx, y += dy;
         x >= 0 && x < width && y >= 0 && y < height && discs_[index(x, y)] == player;
         x += dx, y += dy) {
      ++count;
    }
    return count;
  }

  std::array<int, std::size_t{width} * height> discs_{};
  std::array<int, width> heights_{};
};

void play_match(std::mt19937& dice, Tally& tally) {
  Board board;
  for (int player = 1;; player = 3 - player) {
    std::array<int, Board::width> legal{};
    std::size_t count = 0;
    for (int x = 0; x < Board::width; ++x) {
      if (board.has_room(x)) {
        legal[count++] = x;
      }
    }
    if (count == 0) {
      return;
    }
    ++tally.moves;
    if (board.drop(legal[std::uniform_int_distribution<std::size_t>(0, count - 1)(dice)], player)) {
      tally.first_player_wins += player == 1 ? 1 : 0;
      return;
    }
  }
}

}  // namespace

Tally play_in_bare_lua(int matches) {
  const std::unique_ptr<lua_State, decltype(&lua_close)> state(luaL_newstate(), lua_close);
  lua_State* lua = state.get();
  luaL_openlibs(lua);
  const bool is_loaded = luaL_loadstring(lua, lua_game) == LUA_OK;
  lua_pushinteger(lua, matches);
  if (!is_loaded || lua_pcall(lua, 1, 2, 0) != LUA_OK) {
    throw std::runtime_error("the game in bare Lua has failed");
  }
  return {lua_tointeger(lua, -2), lua_tointeger(lua, -1)};
}

Tally play_in_plain_cpp(int matches) {
  std::mt19937 dice(std::random_device{}());
  Tally tally;
  for (int match = 0; match < matches; ++match) {
    play_match(dice, tally);
  }
  return tally;
}

}  // namespace elsewhen::bench
