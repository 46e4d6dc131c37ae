#include "pgn_movetext.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace elsewhen::pgn {
namespace {

template <typename Item>
void move_all(std::vector<Item>& from, std::vector<Item>& to) {
  std::ranges::move(from, std::back_inserter(to));
  from.clear();
}

}  // namespace

void Movetext::add(Token token) {
  switch (token.kind) {
    case TokenKind::number:
      next_.number = std::move(token.text);
      break;
    case TokenKind::move:
      add_move(std::move(token));
      break;
    case TokenKind::nag:
      next_.nags.push_back(token.nag);
      if (moves_in_line() > 0 && !expects_move()) {
        give_nags_to(lines_.back().last);
      }
      break;
    case TokenKind::comment:
      if (!token.text.empty()) {
        next_.comments_before.push_back(std::move(token.text));
      }
      if (just_moved_) {
        give_comments_to(lines_.back().last);
      }
      break;
    case TokenKind::open:
      open_variation(token.line());
      break;
    case TokenKind::close:
      close_variation(token.line());
      break;
    default:
      break;
  }
}

void Movetext::report(std::size_t line, std::string cause) {
  if (!game_.problem) {
    give_comments_to(lines_.back().last);
    game_.problem = {line, std::move(cause)};
  }
}

void Movetext::finish() {
  if (in_variation() && !game_.problem) {
    // Where it should have closed is unknown, so none of its moves can be placed.
    const Line& unclosed = lines_[1];
    game_.problem = {unclosed.opened_on, "a variation opens with '(' and is never closed"};
    drop_nodes_from(unclosed.nodes_before);
  }
  // NAGs that found no move after them go to the last one, or else to any move there is.
  const std::size_t last = lines_.back().last;
  give_nags_to(last == MoveTree::root ? game_.nodes.size() - 1 : last);
  give_comments_to(last);
  settle_introductions();
}

void Movetext::add_move(Token token) {
  constexpr std::size_t longest_symbol = 255;
  if (token.text.size() > longest_symbol) {
    report(token.line(),
           "a word among the moves is longer than the 255 characters that PGN allows");
  } else if (!can_be_move(token.text)) {
    report(token.line(), "'" + token.text + "' is neither a move nor in a { } comment");
  }
  MoveTree::Node node = std::exchange(next_, {});
  Line& line = lines_.back();
  ++line.moves;
  just_moved_ = true;
  if (game_.problem) {
    return;
  }
  node.notation = std::move(token.text);
  node.line = token.line();
  line.before_last = line.last;
  line.last = game_.add(line.before_last, std::move(node));
  if (!in_variation()) {
    // A variation may stand before the game's first move, which is the main line all the same.
    std::vector<std::size_t>& siblings = game_.nodes[line.before_last].children;
    std::ranges::rotate(siblings, siblings.end() - 1);
  }
}

void Movetext::open_variation(std::size_t source_line) {
  if (!in_variation() && moves_in_line() == 0) {
    give_comments_to(MoveTree::root);
  }
  const std::size_t fork = lines_.back().before_last;
  lines_.push_back({.before_last = fork,
                    .last = fork,
                    .opened_on = source_line,
                    .nodes_before = game_.nodes.size()});
  next_.number.clear();
  just_moved_ = false;
}

void Movetext::close_variation(std::size_t source_line) {
  if (!in_variation()) {
    report(source_line, "a ')' closes no variation");
    return;
  }
  const Line closed = lines_.back();
  lines_.pop_back();
  // An empty variation, such as (!) or ({a remark}), speaks of the move that it follows.
  if (const Line& about = closed.moves > 0 ? closed : lines_.back(); about.moves > 0) {
    give_nags_to(about.last);
    give_comments_to(about.last);
  }
  next_.number.clear();
  just_moved_ = false;
}

void Movetext::give_nags_to(std::size_t node) {
  if (!game_.problem) {
    move_all(next_.nags, game_.nodes[node].nags);
  }
}

void Movetext::give_comments_to(std::size_t node) {
  if (!game_.problem) {
    move_all(next_.comments_before, game_.nodes[node].comments);
  }
}

void Movetext::drop_nodes_from(std::size_t first) {
  game_.nodes.resize(first);
  for (MoveTree::Node& node : game_.nodes) {
    std::erase_if(node.children, [first](std::size_t child) { return child >= first; });
  }
}

/// A comment introduces a move only where the export format can show that: at the start of a
/// variation, or after one. Elsewhere it follows the move before, or sits on the root.
void Movetext::settle_introductions() {
  std::vector<MoveTree::Node>& nodes = game_.nodes;
  std::vector<bool> followed_by_variations(nodes.size());
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    MoveTree::Node& node = nodes[index];
    if (node.children.empty()) {
      continue;
    }
    followed_by_variations[node.children.front()] = node.children.size() > 1;
    if (!followed_by_variations[index]) {
      move_all(nodes[node.children.front()].comments_before, node.comments);
    }
  }
}

}  // namespace elsewhen::pgn
