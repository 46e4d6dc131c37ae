#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "elsewhen/move_tree.h"

#include "pgn_tokens.h"

namespace elsewhen::pgn {

/// Grows a game's tree from the tokens of its movetext. After the first problem it takes no more
/// moves, but still follows the parentheses, so that the end of the game can be found.
class Movetext {
public:
  /// The game must outlive this, and have no moves yet.
  explicit Movetext(MoveTree& game) : game_(game) {}

  /// Takes a number, move, NAG, comment or parenthesis.
  void add(Token token);
  void report(std::size_t line, std::string cause);
  /// Call it once, after the last token.
  void finish();

  bool in_variation() const { return lines_.size() > 1; }
  /// How many moves the innermost open line has so far.
  std::size_t moves_in_line() const { return lines_.back().moves; }
  /// Whether a move number was the last thing read.
  bool expects_move() const { return !next_.number.empty(); }

private:
  /// The main line, or a variation that is still open.
  struct Line {
    std::size_t before_last = MoveTree::root;  ///< Where an alternative to its last move hangs.
    std::size_t last = MoveTree::root;         ///< Where its next move hangs.
    std::size_t moves = 0;
    std::size_t opened_on = 0;     ///< The source line of its parenthesis.
    std::size_t nodes_before = 0;  ///< The size of the tree when it opened.
  };

  void add_move(Token token);
  void open_variation(std::size_t source_line);
  void close_variation(std::size_t source_line);
  void give_nags_to(std::size_t node);
  void give_comments_to(std::size_t node);
  void drop_nodes_from(std::size_t first);
  void settle_introductions();

  MoveTree& game_;
  std::vector<Line> lines_ = std::vector<Line>(1);
  MoveTree::Node next_;  ///< What has been read for a move that is yet to come.
  bool just_moved_ = false;
};

}  // namespace elsewhen::pgn
