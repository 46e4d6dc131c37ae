#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/decision.h"
#include "elsewhen/look_parts.h"
#include "elsewhen/records.h"
#include "elsewhen/review.h"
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

/// A number or a small picture at the edge of a thing or a place.
struct Badge {
  std::string text{};
  std::vector<SpriteLayer> art{};
  std::string colour{};
  Corner corner = Corner::bottom_right;

  friend bool operator==(const Badge&, const Badge&) = default;
};

/// How an entity is drawn. What the game leaves open is empty, and up to whoever draws.
struct Appearance {
  std::vector<SpriteLayer> sprite{};  ///< From the bottom up.
  std::string colour{};               ///< `#rrggbb`: its own, or else its owner's.
  std::string label{};                ///< A few characters to write on it.
  bool hidden = false;
  bool faded = false;
  TokenBase base = TokenBase::none;
  /// How much of its colour a place takes on. Without it, all.
  std::optional<double> tint{};
  std::vector<SpriteLayer> overlays{};  ///< Over the sprite, or over whatever stands in for one.
  std::vector<Badge> badges{};

  friend bool operator==(const Appearance&, const Appearance&) = default;
};

/// An entity or a type as its card shows it.
struct Portrait {
  std::string title{};
  std::string text{};
  std::optional<ShapeDiagram> shape{};
  Appearance appearance{};

  friend bool operator==(const Portrait&, const Portrait&) = default;
};

struct BoardLook {
  enum class Style : std::uint8_t {
    tiles,      ///< Squares of one colour.
    checkered,  ///< The first colour where x + y is even.
    hexagons,   ///< Pointed at the top, with the even rows shifted right.
    lines,      ///< Places where the lines of a grid cross, as in Go.
    graph,      ///< Dots and lines, even where places have `x` and `y`.
  };

  std::optional<Style> style{};
  std::vector<std::string> colours{};  ///< Of the places.
  std::string frame{};                 ///< The colour around and between them.
  std::vector<std::string> columns{};  ///< Labels for x = 1, 2, …
  std::vector<std::string> rows{};
  bool y_up = false;
  std::vector<WireLook> wires{};

  /// Null if the layer is not drawn as wires.
  const WireLook* wire(const Text& layer) const;
};

/// Of a card, a modifier or a move.
struct CardLook {
  std::string title;  ///< Never empty: by default the name, in words.
  std::string art{};
  std::string colour{};
  std::optional<ShapeDiagram> shape{};
};

/// How a legal move is made on the board. With no targets it needs a button.
struct Gesture {
  std::optional<EntityId> piece{};  ///< The thing to pick up first, if there is one.
  std::vector<EntityId> targets{};  ///< The places, or things, to click or to drop it on.
};

/// A resource, or its limit: the player's stat, or else the world's, which all share.
const Value& stat_for(const World& world, const EntityId& player, const Key& key);

/// How much of a resource a player has: "3", or with a limit "3/5".
std::string amount_of(const World& world, const EntityId& player, const ResourceLook& resource);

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
  Portrait portrait(const World& world, const EntityId& entity) const;
  /// Of a thing that has nothing but that type and owner. None if the look has no such entry.
  std::optional<Portrait> portrait_of_type(const World& world, const Text& type,
                                           const EntityId& owner) const;
  /// Of a portal that is drawn as a wire. Empty if it is nobody's.
  std::string wire_colour(const World& world, const EntityId& portal) const;
  /// The name may have arguments. Those that it names, as in `claim(n=2)`, are filled into the
  /// title.
  CardLook card(const Text& name) const;
  CardLook move(const Text& name) const;
  /// The move that the end-turn button makes. Empty if there is none.
  const Text& end_turn() const;
  /// Each has a title.
  const std::vector<ResourceLook>& resources() const;
  Gesture gesture(const World& world, const Decision& decision) const;
  /// The stats that a chart starts with.
  const std::vector<StatName>& charts() const;

  /// An effect, by its number, as a player would say it: "White knight moves from g1 to f3".
  /// `world` is any world of that turn. The cost follows the effect's size, not the turn's, unless
  /// it must search the turn for the title of an entity that this world lacks.
  std::string sentence(const World& world, const TurnRecord& record, std::size_t effect) const;
  /// A move of the record, by its number, as a player would say it: "Spawn Ember at c2", or the
  /// text of an answer. Otherwise it is the notation. `world` is any world of that turn.
  std::string decision(const World& world, const TurnRecord& record, std::size_t move) const;
  /// Whether a review leaves the effect out, and shows what it set off in its place. It still has a
  /// sentence, for those who ask why. It costs about as much as the effect has changes.
  bool is_quiet(const World& world, const TurnRecord& record, std::size_t effect) const;
  /// Whether a list of changes for players leaves this one of the record out: a stat that starts
  /// with `_`, a plan's own stat, the making of a stand-in, or a card's `position` or `seen_by`.
  bool is_bookkeeping(const World& world, const TurnRecord& record, const Change& change) const;
  /// For review_of(). It has no words for a quiet effect, nor for a decision without a sentence.
  Narrator narrator() const;

private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace elsewhen
