#include "xml_elements.h"

#include "elsewhen/text_file.h"

namespace elsewhen {

std::string_view local_name(const pugi::xml_node& element) {
  const std::string_view name = element.name();
  return name.substr(name.find(':') + 1);
}

std::string text_in(const pugi::xml_node& element) {
  std::string text;
  for (const pugi::xml_node& child : element.children()) {
    if (child.type() == pugi::node_pcdata || child.type() == pugi::node_cdata) {
      text += child.value();
    }
  }
  return as_utf8(text);
}

std::vector<pugi::xml_node> children_of(const pugi::xml_node& parent, std::string_view name) {
  std::vector<pugi::xml_node> children;
  for (const pugi::xml_node& child : parent.children()) {
    if (local_name(child) == name) {
      children.push_back(child);
    }
  }
  return children;
}

pugi::xml_node first_element_in(const pugi::xml_node& parent) {
  return parent.find_child(
      [](const pugi::xml_node& child) { return child.type() == pugi::node_element; });
}

}  // namespace elsewhen
