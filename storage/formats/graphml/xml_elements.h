#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

namespace elsewhen {

/// An element's name without the prefix of its namespace.
std::string_view local_name(const pugi::xml_node& element);

/// The text that stands directly in an element.
std::string text_in(const pugi::xml_node& element);

/// Those that have that local name.
std::vector<pugi::xml_node> children_of(const pugi::xml_node& parent, std::string_view name);

/// Empty if it holds only text.
pugi::xml_node first_element_in(const pugi::xml_node& parent);

}  // namespace elsewhen
