#include <algorithm>
#include <utility>

#include "elsewhen/sgf.h"

namespace elsewhen {

const SgfNode::Property* SgfNode::find(std::string_view name) const {
  const auto found = std::ranges::find(properties, name, &Property::name);
  return found == properties.end() ? nullptr : &*found;
}

std::string SgfNode::value(std::string_view name) const {
  const Property* property = find(name);
  return property == nullptr ? "" : property->values.front();
}

const SgfNode::Property* SgfNode::move() const {
  const auto found = std::ranges::find_if(properties, &Property::is_move);
  return found == properties.end() ? nullptr : &*found;
}

void SgfNode::add(std::string_view name, std::string value, std::size_t line) {
  const auto found = std::ranges::find(properties, name, &Property::name);
  if (found == properties.end()) {
    properties.push_back({std::string(name), {std::move(value)}, line});
  } else {
    found->values.push_back(std::move(value));
  }
}

std::size_t SgfGame::add(std::size_t parent, SgfNode node) {
  const std::size_t index = nodes.size();
  nodes.at(parent).children.push_back(index);
  nodes.push_back(std::move(node));
  return index;
}

std::size_t SgfGame::end_of_main_line() const {
  std::size_t last = root;
  while (!nodes[last].children.empty()) {
    last = nodes[last].children.front();
  }
  return last;
}

std::string SgfGame::first_mover() const {
  const SgfNode* node = &nodes.front();
  while (node->move() == nullptr && node->find("PL") == nullptr && !node->children.empty()) {
    node = &nodes[node->children.front()];
  }
  return node->move() != nullptr ? node->move()->name : "B";
}

}  // namespace elsewhen
