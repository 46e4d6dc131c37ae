#include "elsewhen/move_tree.h"

#include <algorithm>
#include <utility>

namespace elsewhen {

std::size_t MoveTree::add(std::size_t parent, Node node) {
  const std::size_t index = nodes.size();
  nodes.at(parent).children.push_back(index);
  nodes.push_back(std::move(node));
  return index;
}

std::optional<std::string> MoveTree::tag(std::string_view name) const {
  const auto found = std::ranges::find(tags, name, &Tag::name);
  return found == tags.end() ? std::nullopt : std::optional(found->value);
}

std::vector<std::size_t> MoveTree::main_line() const {
  std::vector<std::size_t> indices;
  for (std::size_t at = root; !nodes[at].children.empty(); at = indices.back()) {
    indices.push_back(nodes[at].children.front());
  }
  return indices;
}

}  // namespace elsewhen
