#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace elsewhen {

/// One game as another tool recorded it, with its variations. It knows no game's rules: whether
/// a notation is a legal move is for the game to say. Lines count from 1, and 0 means unknown.
struct MoveTree {
  struct Tag {
    std::string name;
    std::string value;

    friend bool operator==(const Tag&, const Tag&) = default;
  };

  struct Node {
    std::string notation{};  ///< As written, without annotations. Empty at the root.
    std::size_t line = 0;
    std::string number{};                 ///< As written: `12`, `12.` or `12...`. May be empty.
    std::vector<int> nags{};              ///< Numeric annotation glyphs: 1 is `!`.
    std::vector<std::string> comments{};  ///< Those that follow the move.
    std::vector<std::string> comments_before{};  ///< Those that introduce it, as in a variation.
    std::vector<std::size_t> children{};  ///< Indices into `nodes`. The first continues the line.
  };

  /// A fault in the record's syntax.
  struct Problem {
    std::size_t line = 0;
    std::string cause{};  ///< In lower case and without a full stop, as in an Error.
  };

  /// The node of the starting position. It holds the comments that precede the first move.
  static constexpr std::size_t root = 0;
  /// The notation of a move that only passes the turn.
  static constexpr std::string_view null_move = "--";

  std::vector<Tag> tags{};  ///< In the order of the record.
  std::size_t line = 0;     ///< Where the game begins.
  /// A child always comes after its parent, so one pass visits a tree of any depth.
  std::vector<Node> nodes = std::vector<Node>(1);
  std::string termination{};  ///< `1-0`, `0-1`, `1/2-1/2` or `*`. Empty if the record has none.
  /// If set, the tree holds what came before the fault.
  std::optional<Problem> problem{};

  /// Adds a node as the last child of `parent`, and returns its index.
  std::size_t add(std::size_t parent, Node node);

  /// The value of the first tag of that name.
  std::optional<std::string> tag(std::string_view name) const;

  /// The nodes reached by first children, without the root.
  std::vector<std::size_t> main_line() const;
};

}  // namespace elsewhen
