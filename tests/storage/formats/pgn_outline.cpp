#include "pgn_outline.h"

#include <utility>

#include "elsewhen/pgn.h"

namespace elsewhen::test {
namespace {

std::string outline_from(const MoveTree& game, std::size_t index) {
  const MoveTree::Node& node = game.nodes.at(index);
  std::string text;
  for (const std::string& comment : node.comments_before) {
    text += '{' + comment + '}';
  }
  text += node.notation;
  for (const int nag : node.nags) {
    text += '$' + std::to_string(nag);
  }
  for (const std::string& comment : node.comments) {
    text += '{' + comment + '}';
  }
  if (!text.empty() && !node.children.empty()) {
    text += ' ';
  }
  if (node.children.size() == 1) {
    return text + outline_from(game, node.children.front());
  }
  for (const std::size_t child : node.children) {
    text += child == node.children.front() ? '<' : '|';
    text += outline_from(game, child);
  }
  return node.children.empty() ? text : text + '>';
}

}  // namespace

std::vector<MoveTree> read_games(std::string_view pgn) {
  std::vector<MoveTree> games;
  PgnReader reader(pgn);
  while (auto game = reader.next()) {
    games.push_back(std::move(*game));
  }
  return games;
}

std::string outline(const MoveTree& game) {
  std::string text = outline_from(game, MoveTree::root);
  if (!game.termination.empty()) {
    text += (text.empty() ? "" : " ") + game.termination;
  }
  if (game.problem) {
    text += (text.empty() ? "!" : " !") + std::to_string(game.problem->line);
  }
  return text;
}

std::vector<std::string> outlines(std::string_view pgn) {
  std::vector<std::string> texts;
  for (const MoveTree& game : read_games(pgn)) {
    texts.push_back(outline(game));
  }
  return texts;
}

}  // namespace elsewhen::test
