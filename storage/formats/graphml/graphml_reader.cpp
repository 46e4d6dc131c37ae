#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "elsewhen/read_map.h"
#include "elsewhen/spelling.h"
#include "elsewhen/stats.h"
#include "elsewhen/text_file.h"

#include "map/map_attributes.h"
#include "map/map_limits.h"
#include "map/map_problems.h"
#include "map/map_text.h"
#include "text/text_cursor.h"
#include "xml_elements.h"
#include "yed_graphics.h"

namespace elsewhen {
namespace {

using Element = pugi::xml_node;

std::string attribute_of(const Element& element, const char* name) {
  return as_utf8(element.attribute(name).value());
}

bool holds_elements(const Element& element) {
  return !first_element_in(element).empty();
}

Value boolean_in(std::string_view word) {
  if (word == "true" || word == "1") {
    return true;
  }
  return word == "false" || word == "0" ? Value(false) : nil;
}

/// What stands for a missing number, or one that no stat can hold.
bool is_no_number(std::string_view word) {
  word.remove_prefix(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
  return word == "nan" || word == "na" || word == "inf" || word == "infinity" || word == "null" ||
         word == "none";
}

/// Gephi keeps a colour as three numbers.
void add_gephi_colour(std::vector<Stat>& stats) {
  constexpr std::int64_t brightest = 255;
  std::string colour = "#";
  for (const char* part : {"r", "g", "b"}) {
    const Value& share = stat_in(stats, part);
    if (!share.is(ValueType::integer)) {
      return;
    }
    colour += fmt::format("{:02x}", std::clamp<std::int64_t>(share.as_integer(), 0, brightest));
  }
  offer_stat(stats, "colour", colour);
}

class GraphmlReader {
public:
  GraphmlReader(const std::string& name, std::string_view bytes)
      : map_{.name = name}, text_(decode_map(bytes, "encoding")) {}

  MapFile read() && {
    const Element root = parse();
    for (const Element& key : children_of(root, "key")) {
      read_key(key);
    }
    const std::vector<Element> graphs = children_of(root, "graph");
    if (graphs.empty()) {
      throw broken(root, "there is no <graph> in it");
    }
    if (graphs.size() > 1) {
      warn(graphs[1], "only the first graph of the file is read");
    }
    map_.stats = stats_of(graphs.front());
    read_graph(graphs.front(), nil, /*directed=*/false, 0);
    for (const auto& [edge, directed] : edges_) {
      read_edge(edge, directed);
    }
    if (keys_.contains("size") && keys_.contains("x") && keys_.contains("y") && !is_yed_) {
      adapt_gephi();
    }
    return std::move(map_);
  }

private:
  struct Declaration {
    Key name;
    std::string type{};
    Value fallback{};
  };

  std::size_t line_at(std::ptrdiff_t offset) const {
    return elsewhen::line_at(text_, static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)));
  }

  Error broken(const Element& element, std::string_view cause, std::string advice = "") const {
    return broken_map(map_.name, line_at(element.offset_debug()), cause, std::move(advice));
  }

  void warn(const Element& element, const std::string& cause) {
    if (const std::optional<std::string> words = warning_filter_.admit(cause)) {
      map_.warnings.push_back(
          fmt::format("{}:{}: {}", map_.name, line_at(element.offset_debug()), *words));
    }
  }

  Element parse() {
    const std::string_view xml(text_.data(), text_.find_last_not_of(" \t\n") + 1);
    const pugi::xml_parse_result result = document_.load_buffer(
        xml.data(), xml.size(), pugi::parse_default | pugi::parse_ws_pcdata_single,
        pugi::encoding_utf8);
    if (result.status != pugi::status_ok) {
      const bool is_cut = result.offset + 1 >= std::ssize(xml) && !xml.ends_with("graphml>") &&
                          result.status != pugi::status_no_document_element;
      throw broken_map(map_.name, line_at(result.offset),
                       is_cut ? "the XML ends before its elements are closed"
                              : "the XML is broken: " + lower_case(result.description()),
                       is_cut ? "The file may have been cut short." : "");
    }
    const Element root = document_.document_element();
    if (local_name(root) != "graphml") {
      throw broken(root, fmt::format("this is no GraphML, as it starts with <{}>", root.name()),
                   "Save it as GraphML.");
    }
    return root;
  }

  void read_key(const Element& element) {
    const std::string id = attribute_of(element, "id");
    const std::string name = attribute_of(element, "attr.name");
    Declaration key{name.empty() ? id : name, lower_case(attribute_of(element, "attr.type"))};
    if (id == "edgelabel") {  // As Gephi calls it.
      key.name = "label";
    }
    for (const Element& fallback : children_of(element, "default")) {
      key.fallback =
          holds_elements(fallback) || text_in(fallback).empty() ? nil : value_of(fallback, key);
    }
    const std::string domain = attribute_of(element, "for");
    for (auto& [owner, stats] : defaults_) {
      if (domain == owner || domain == "all" || domain.empty()) {
        offer_stat(stats, key.name, key.fallback);
        check_count(element, stats);
      }
    }
    keys_.emplace(id, key);
    keys_by_owner_.emplace(std::pair(id, domain), std::move(key));
  }

  void check_count(const Element& element, const std::vector<Stat>& stats) const {
    if (stats.size() > most_attributes) {
      throw broken(element, too_many_attributes());
    }
  }

  Value value_of(const Element& data, const Declaration& key) {
    const std::string text = text_in(data);
    const bool is_whole = key.type == "int" || key.type == "long" || key.type == "integer";
    const bool is_real = key.type == "float" || key.type == "double";
    if (!is_whole && !is_real && key.type != "boolean") {
      return text;
    }
    std::string word = lower_case(without_padding(text));
    if (word.empty() || is_no_number(word)) {
      if (word.find("inf") != std::string::npos) {
        warn(data, fmt::format("an infinite '{}' is left out", key.name.view()));
      }
      return nil;
    }
    if (is_real) {
      std::ranges::replace(word, ',', '.');
    }
    const Value value = is_whole || is_real ? number_in(word) : boolean_in(word);
    if (value.is_nil()) {
      throw broken(data, fmt::format("'{}' is declared as {}, and cannot be '{}'", key.name.view(),
                                     key.type, without_padding(text)));
    }
    return is_real ? Value(value.as_real()) : value;
  }

  /// Some tools use one id for a key of nodes and a key of edges.
  const Declaration& key_of(const Element& data) {
    const std::string id = attribute_of(data, "key");
    const auto own = keys_by_owner_.find({id, std::string(local_name(data.parent()))});
    if (own != keys_by_owner_.end()) {
      return own->second;
    }
    const auto [first, is_new] = keys_.try_emplace(id, Declaration{id});
    if (is_new) {
      warn(data, fmt::format("the key '{}' is not declared, so its values are read as text", id));
    }
    return first->second;
  }

  std::vector<Stat> stats_of(const Element& owner) {
    std::vector<Stat> stats = defaults_.at(local_name(owner));
    std::vector<Stat> drawn;
    for (const Element& data : children_of(owner, "data")) {
      if (holds_elements(data)) {
        read_yed_graphics(data, drawn);
      } else if (!data.first_child().empty() || !key_of(data).fallback.is_nil()) {
        const Declaration& key = key_of(data);
        set_stat(stats, key.name, value_of(data, key));
        check_count(data, stats);
      }
    }
    for (const Element& description : children_of(owner, "desc")) {
      offer_stat(stats, "description", text_in(description));
    }
    add_drawn(stats, drawn);
    return stats;
  }

  /// The file's own data keep their names, but for those that would put a node elsewhere.
  void add_drawn(std::vector<Stat>& stats, const std::vector<Stat>& drawn) {
    for (const auto& [key, value] : drawn) {
      if (key == keys::x || key == keys::y) {
        offer_stat(stats, "data_" + key.str(), stat_in(stats, key));
        set_stat(stats, key, value);
        set_stat(map_.stats, drawn_in_key, "yEd");
        set_stat(map_.stats, y_up_key, nil);
        is_yed_ = true;
      } else {
        offer_stat(stats, key, value);
      }
    }
  }

  /// `directed` is what the graph around it says of edges.
  void read_graph(const Element& graph, const Value& group, bool directed, std::size_t depth) {
    if (depth > deepest_group) {
      throw broken(graph, fmt::format("groups may nest at most {} deep", deepest_group));
    }
    const std::string edge_default = lower_case(attribute_of(graph, "edgedefault"));
    if (!edge_default.empty() && edge_default != "directed" && edge_default != "undirected") {
      throw broken(
          graph, fmt::format("edgedefault must be directed or undirected, not '{}'", edge_default));
    }
    // Where nothing is said, edges lead both ways, as they do in networkx.
    directed = edge_default.empty() ? directed : edge_default == "directed";
    for (const Element& child : graph.children()) {
      const std::string_view name = local_name(child);
      if (name == "node") {
        read_node(child, group);
      } else if (name == "edge") {
        edges_.emplace_back(child, directed);
      } else if (name == "hyperedge") {
        warn(child, "hyperedges are left out, as a portal has just two ends");
      }
      for (const Element& inner : children_of(child, "graph")) {
        read_graph(inner, name == "node" ? Value(attribute_of(child, "id")) : group, directed,
                   depth + 1);
      }
    }
  }

  void read_node(const Element& node, const Value& group) {
    if (node.attribute("id").empty()) {
      throw broken(node, "a node has no id");
    }
    const std::string id = attribute_of(node, "id");
    if (!indexes_.emplace(id, map_.nodes.size()).second) {
      throw broken(node, fmt::format("there is already a node with the id '{}'", id));
    }
    std::vector<Stat> stats = stats_of(node);
    offer_stat(stats, "group", group);
    if (!children_of(node, "graph").empty()) {
      offer_stat(stats, "is_group", true);
    }
    filler_.add(MapFile::Node{id, std::move(stats)});
  }

  std::size_t end_of(const Element& edge, const char* end) const {
    if (edge.attribute(end).empty()) {
      throw broken(edge, fmt::format("an edge has no {}", end));
    }
    const std::string id = attribute_of(edge, end);
    const auto found = indexes_.find(id);
    if (found == indexes_.end()) {
      throw broken(edge, fmt::format("the edge's {} is '{}', but no node has that id", end, id));
    }
    return found->second;
  }

  void read_edge(const Element& edge, bool directed) {
    if (const std::string own = lower_case(attribute_of(edge, "directed")); !own.empty()) {
      if (boolean_in(own).is_nil()) {
        throw broken(edge, fmt::format("directed must be true or false, not '{}'", own));
      }
      directed = boolean_in(own).is_true();
    }
    MapFile::Edge made{end_of(edge, "source"), end_of(edge, "target"), directed, stats_of(edge)};
    add_yed_ports(edge, map_, made);
    filler_.add(std::move(made));
  }

  void adapt_gephi() {
    offer_stat(map_.stats, drawn_in_key, "Gephi");
    offer_stat(map_.stats, y_up_key, true);
    for (MapFile::Node& node : map_.nodes) {
      add_gephi_colour(node.stats);
    }
  }

  MapFile map_;
  MapFiller filler_{map_};
  std::string text_;
  pugi::xml_document document_;
  std::map<std::string, Declaration> keys_;  ///< The first of each id.
  /// By id, and by the element that each is for.
  std::map<std::pair<std::string, std::string>, Declaration> keys_by_owner_;
  std::map<std::string_view, std::vector<Stat>> defaults_{
      {"graph", {}}, {"node", {}}, {"edge", {}}};
  std::unordered_map<std::string, std::size_t> indexes_;
  /// With their graph's direction. They wait, as an edge may come before its nodes.
  std::vector<std::pair<Element, bool>> edges_;
  WarningFilter warning_filter_;
  bool is_yed_ = false;
};

}  // namespace

MapFile read_graphml(const std::string& name, std::string_view bytes) {
  return GraphmlReader(name, bytes).read();
}

}  // namespace elsewhen
