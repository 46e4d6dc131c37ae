#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace elsewhen {

/// A node of the Smart Game Format. Lines count from 1, and 0 means unknown.
struct SgfNode {
  struct Property {
    std::string name;                 ///< In capitals.
    std::vector<std::string> values;  ///< At least one. UTF-8, with no escapes or soft line breaks.
    std::size_t line = 0;

    bool is_move() const { return name == "B" || name == "W"; }
  };

  std::vector<Property> properties{};   ///< In the order of the record.
  std::vector<std::size_t> children{};  ///< Indices into the game's nodes. The first continues.

  /// Null if the node has no such property.
  const Property* find(std::string_view name) const;
  /// The first value of that property. Empty if there is none.
  std::string value(std::string_view name) const;
  /// Its `B` or `W`, or null.
  const Property* move() const;
  /// Adds a value to the property of that name, which is made if need be.
  void add(std::string_view name, std::string value, std::size_t line = 0);
};

/// One game on a board of points. It knows no rules: a move is only a colour and a point.
///
/// As read_sgf() gives it:
/// - A node has each property once, and either one move or none. A node with a move has no `AB`,
///   `AW`, `AE` or `PL`, and the root has no move. Nodes are split to make that so.
/// - A move's one value is a point of the board, or empty for a pass. `PL` is `B` or `W`.
/// - Lists of points are spelt out, and name no point twice. Those of `AB`, `AW` and `AE` are on
///   the board and sorted.
struct SgfGame {
  static constexpr std::size_t root = 0;

  /// A child always comes after its parent, so one pass visits a tree of any depth.
  std::vector<SgfNode> nodes = std::vector<SgfNode>(1);
  std::size_t line = 0;  ///< Where the game begins.
  std::size_t columns = 19;
  std::size_t rows = 19;

  /// Adds a node as the last child of `parent`, and returns its index.
  std::size_t add(std::size_t parent, SgfNode node);
  /// The node that first children lead to.
  std::size_t end_of_main_line() const;
  /// `B` or `W`: the colour of the main line's first move, or `B` if a `PL` or nothing comes first.
  std::string first_mover() const;
};

struct SgfRequest {
  std::string name{};                 ///< What errors and warnings call the file.
  std::optional<std::size_t> game{};  ///< Only this game, counting from 1. Later ones are not read.
  std::string encoding{};             ///< If given, it counts instead of what the file says.
};

struct SgfCollection {
  std::vector<SgfGame> games;
  std::size_t count = 0;              ///< Of the games that were met, asked for or not.
  std::vector<std::string> warnings;  ///< Each starts with the file's name.
};

/// Whether a game of SGF begins somewhere near the start.
bool looks_like_sgf(std::string_view bytes);

/// Reads Go records of FF[1] to FF[4], as programs really save them, in linear time. Text around
/// the games is skipped. Throws `bad_input`, with the line, for the first fault.
SgfCollection read_sgf(std::string_view bytes, const SgfRequest& request);

/// One game as FF[4] in UTF-8, ending in a line break so that games can be joined. It writes the
/// root's `GM`, `FF` and `CA` itself. A property whose name SGF cannot hold is left out.
std::string write_sgf(const SgfGame& game);

}  // namespace elsewhen
