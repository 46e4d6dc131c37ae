#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/decision.h"
#include "elsewhen/records.h"
#include "elsewhen/world.h"

namespace elsewhen {

/// One image of a sprite, or one cell of a sprite sheet.
struct SpriteLayer {
  struct Crop {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    friend bool operator==(const Crop&, const Crop&) = default;
  };

  std::string art;  ///< A key of RuleSource::files, which may turn out to be missing.
  std::optional<Crop> crop{};

  friend bool operator==(const SpriteLayer&, const SpriteLayer&) = default;
};

/// The stat that gives one entity art of its own, and that stat's value for some layers and back.
inline constexpr Key sprite_key{"sprite"};
Value sprite_value(const std::vector<SpriteLayer>& layers);
std::vector<SpriteLayer> sprite_layers(const Value& value);

/// How an entity is drawn. What the game leaves open is empty, and up to whoever draws.
struct Appearance {
  std::vector<SpriteLayer> sprite{};  ///< From the bottom up.
  std::string colour{};               ///< `#rrggbb`: its own, or else its owner's.
  std::string label{};                ///< A few characters to write on it.
  bool hidden = false;

  friend bool operator==(const Appearance&, const Appearance&) = default;
};

struct BoardLook {
  enum class Style : std::uint8_t {
    tiles,      ///< Squares of one colour.
    checkered,  ///< The first colour where x + y is even.
    hexagons,   ///< Pointed at the top, with the even rows shifted right.
    graph,      ///< Dots and lines, even where places have `x` and `y`.
  };

  std::optional<Style> style{};
  std::vector<std::string> colours{};  ///< Of the places.
  std::string frame{};                 ///< The colour around and between them.
  std::vector<std::string> columns{};  ///< Labels for x = 1, 2, …
  std::vector<std::string> rows{};
  bool y_up = false;
};

struct CardLook {
  std::string title;  ///< Never empty: by default the name, in words.
  std::string art{};
  std::string colour{};
};

/// How a legal move is made on the board. With no targets it needs a button.
struct Gesture {
  std::optional<EntityId> piece{};  ///< The thing to pick up first, if there is one.
  std::vector<EntityId> targets{};  ///< The places, or things, to click or to drop it on.
};

/// What a game says in `game.look`, with decent answers where it says nothing. It is plain data: it
/// runs no Lua, never throws once made, is cheap to copy, and any thread may use it.
class Look {
public:
  Look();
  /// From Rulebook::look().
  explicit Look(const Value& declared);

  const BoardLook& board() const;
  /// Quick enough to ask for ten thousand entities in a frame.
  Appearance appearance(const World& world, const EntityId& entity) const;
  /// What to call an entity in a sentence, such as "white knight". It need not exist any more.
  std::string title(const World& world, const EntityId& entity) const;
  /// The game's choice, or else a colour for the seat that colour-blind players can tell apart.
  std::string player_colour(const World& world, const EntityId& player) const;
  CardLook card(const Text& name) const;
  Gesture gesture(const World& world, const Decision& decision) const;
  /// The stats that a chart starts with.
  const std::vector<StatName>& charts() const;

  /// An effect, by its number, as a player would say it: "White knight moves from g1 to f3".
  /// `world` is any world of that turn. The cost follows the effect's size, not the turn's, unless
  /// it must search the turn for the title of an entity that this world lacks.
  std::string sentence(const World& world, const TurnRecord& record, std::size_t effect) const;

private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace elsewhen
