#include <map>
#include <sstream>
#include <tuple>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "elsewhen/write_map.h"

#include "map/map_outline.h"

namespace elsewhen {
namespace {

constexpr MapDialect graphml_dialect{
    .can_name = [](std::string_view) { return true; },
    .can_write = [](const Key&, const Value&) { return true; },
    .keeps = [](const Key&, const Value& value) { return value != Value(""); }};

const char* graphml_type(const Value& value) {
  switch (value.type()) {
    case ValueType::boolean:
      return "boolean";
    case ValueType::integer:
      return "long";
    case ValueType::real:
      return "double";
    default:
      return "string";
  }
}

class GraphmlWriter {
public:
  std::string write(const MapFile& map) {
    pugi::xml_node declaration = document_.append_child(pugi::node_declaration);
    declaration.append_attribute("version") = "1.0";
    declaration.append_attribute("encoding") = "UTF-8";
    pugi::xml_node root = document_.append_child("graphml");
    root.append_attribute("xmlns") = "http://graphml.graphdrawing.org/xmlns";
    graph_ = root.append_child("graph");
    graph_.append_attribute("id") = "board";
    graph_.append_attribute("edgedefault") = "directed";
    add_data(graph_, map.stats);
    for (const auto& [name, stats] : map.nodes) {
      pugi::xml_node node = graph_.append_child("node");
      node.append_attribute("id") = name.c_str();
      add_data(node, stats);
    }
    for (const auto& [from, to, directed, stats] : map.edges) {
      pugi::xml_node edge = graph_.append_child("edge");
      edge.append_attribute("source") = map.nodes[from].name.c_str();
      edge.append_attribute("target") = map.nodes[to].name.c_str();
      add_data(edge, stats);
    }
    std::ostringstream out;
    document_.save(out, "  ");
    return out.str();
  }

private:
  /// A stat has a key for each type that it takes.
  const std::string& key_for(const char* domain, const Stat& stat) {
    const auto [key, is_new] =
        ids_.try_emplace({domain, stat.key, stat.value.type()}, fmt::format("d{}", ids_.size()));
    if (is_new) {
      pugi::xml_node element = graph_.parent().insert_child_before("key", graph_);
      element.append_attribute("id") = key->second.c_str();
      element.append_attribute("for") = domain;
      element.append_attribute("attr.name") = stat.key.str().c_str();
      element.append_attribute("attr.type") = graphml_type(stat.value);
    }
    return key->second;
  }

  void add_data(pugi::xml_node owner, const std::vector<Stat>& stats) {
    for (const Stat& stat : stats) {
      pugi::xml_node data = owner.append_child("data");
      data.append_attribute("key") = key_for(owner.name(), stat).c_str();
      data.text() = to_label(stat.value).c_str();
    }
  }

  pugi::xml_document document_;
  pugi::xml_node graph_;
  std::map<std::tuple<std::string, Key, ValueType>, std::string> ids_;
};

}  // namespace

std::string write_graphml(const World& world) {
  return GraphmlWriter().write(outline_of(world, graphml_dialect));
}

}  // namespace elsewhen
