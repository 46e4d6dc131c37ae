#include "elsewhen/board.h"

#include <algorithm>

#include "elsewhen/error.h"
#include "elsewhen/stats.h"
#include "elsewhen/utf8.h"

#include "grid_density.h"
#include "guises.h"

namespace elsewhen {
namespace {

struct Tile {
  EntityId place;
  std::int64_t x;
  std::int64_t y;
};

std::vector<Tile> tiles_of(const World& world) {
  const auto is_coordinate = [](const Value& value) {
    return value.is(ValueType::integer) &&
           value.as_integer() ==
               std::clamp<std::int64_t>(value.as_integer(), -1'000'000'000, 1'000'000'000);
  };
  std::vector<Tile> tiles;
  for (const EntityId& place : world.all(kinds::place)) {
    const Value& x = world.get(place, keys::x);
    const Value& y = world.get(place, keys::y);
    if (is_coordinate(x) && is_coordinate(y)) {
      tiles.push_back({place, x.as_integer(), y.as_integer()});
    }
  }
  return tiles;
}

std::string first_character(std::string_view text) {
  std::string_view rest = text;
  take_code_point(rest);
  return std::string(text.substr(0, text.size() - rest.size()));
}

std::string label(const Value& labels, std::int64_t coordinate) {
  const bool given =
      labels.is(ValueType::list) && coordinate >= 1 && coordinate <= std::ssize(labels.as_list());
  return given ? to_label(labels.as_list()[static_cast<std::size_t>(coordinate) - 1])
               : std::to_string(coordinate);
}

/// Asks the game for symbols.
class Symbols {
public:
  Symbols(const Rulebook* rulebook, const World& world, Turn turn)
      : world_(&world),
        hook_(rulebook != nullptr ? rulebook->find_card(CardKind::hook, "look.symbol") : nullptr) {
    if (rulebook != nullptr && hook_ != nullptr) {
      referee_.emplace(*rulebook, journal_.emplace(copy_.emplace(world), TurnRecord{.turn = turn}));
    }
  }

  std::string of_place(const EntityId& place) {
    constexpr std::size_t most_shown = 4;
    const EntitySet& things = world_->contents(place);
    if (things.empty()) {
      const Value symbol = ask(place);
      return symbol.is_true() ? to_label(symbol) : ".";
    }
    if (things.size() > most_shown) {
      return std::to_string(things.size());
    }
    std::string symbols;
    for (const EntityId& thing : things) {
      symbols += of_thing(thing);
    }
    return symbols;
  }

  const std::string& runaway() const { return runaway_; }

private:
  std::string of_thing(const EntityId& thing) {
    if (is_stand_in(*world_, thing) && world_->get(thing, keys::type) == Value(unknown_type)) {
      return "?";
    }
    if (const Value symbol = ask(thing); symbol.is_true()) {
      return to_label(symbol);
    }
    const Value& type = world_->get(thing, keys::type);
    return first_character(type.is_nil() ? thing.str() : to_label(type));
  }

  Value ask(const EntityId& entity) {
    try {
      return referee_ && runaway_.empty() ? referee_->ask(*hook_, entity) : nil;
    } catch (const Error& error) {
      if (!is_fault_of_game(error)) {
        throw;
      }
      runaway_ = is_runaway(error) ? error.what() : "";
      return "?";  // In the middle of a move a thing may be half made.
    }
  }

  const World* world_;
  const Card* hook_;
  std::optional<World> copy_;  ///< The hook runs on a world of its own, so any tick can be shown.
  std::optional<Journal> journal_;
  std::optional<Referee> referee_;
  std::string runaway_;
};

std::shared_ptr<const Rulebook> rules_if_loadable(Match& match, const Moment& at) {
  try {
    return match.rules_at(at);
  } catch (const Error& error) {
    if (!is_fault_of_game(error)) {
      throw;
    }
    return nullptr;
  }
}

}  // namespace

std::optional<TextBoard> text_board(Match& match, const Moment& at) {
  return text_board(match, at, World(match.world_at(at)));
}

std::optional<TextBoard> text_board(Match& match, const Moment& at, const World& world) {
  const std::vector<Tile> tiles = tiles_of(world);
  if (tiles.empty()) {
    return std::nullopt;
  }
  const auto [left, right] = std::ranges::minmax(tiles, {}, &Tile::x);
  const auto [low, high] = std::ranges::minmax(tiles, {}, &Tile::y);
  const std::int64_t width = right.x - left.x + 1;
  const std::int64_t height = high.y - low.y + 1;
  if (width * height > most_cells_a_place * std::ssize(tiles)) {
    return std::nullopt;
  }

  const std::shared_ptr<const Rulebook> rulebook = rules_if_loadable(match, at);
  const Value& look = rulebook ? rulebook->look() : nil;
  TextBoard board;
  for (std::int64_t x = left.x; x <= right.x; ++x) {
    board.column_labels.push_back(label(look.at("columns"), x));
  }
  for (std::int64_t y = low.y; y <= high.y; ++y) {
    board.row_labels.push_back(label(look.at("rows"), y));
    board.cells.emplace_back(static_cast<std::size_t>(width));
  }
  Symbols symbols(rulebook.get(), world, at.turn);
  for (const Tile& tile : tiles) {
    board.cells[static_cast<std::size_t>(tile.y - low.y)]
               [static_cast<std::size_t>(tile.x - left.x)] = symbols.of_place(tile.place);
  }
  board.warning = symbols.runaway();
  if (look.at("y_up").is_true()) {
    std::ranges::reverse(board.row_labels);
    std::ranges::reverse(board.cells);
  }
  return board;
}

}  // namespace elsewhen
