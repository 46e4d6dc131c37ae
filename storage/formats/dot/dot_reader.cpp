#include <algorithm>
#include <cmath>
#include <complex>
#include <map>
#include <sstream>
#include <utility>

#include "elsewhen/read_map.h"
#include "elsewhen/stats.h"

#include "dot_graph.h"
#include "dot_values.h"
#include "map/map_attributes.h"
#include "map/map_limits.h"
#include "map/map_problems.h"
#include "map/map_text.h"

namespace elsewhen {
namespace {

/// What escapes such as `\N` stand for in one label, by their letters. Each is so many pieces of
/// the graph's own text, as most labels use none of them.
using Escapes = std::map<char, std::vector<std::string_view>>;

/// A long name could be multiplied by a long label, so what is filled in is counted and has a
/// limit.
std::string label_of(std::string_view written, const Escapes& escapes, MapFiller& filler) {
  constexpr std::size_t longest_filled = std::size_t{1} << 20U;
  std::string label;
  for (std::size_t at = 0; at < written.size(); ++at) {
    if (written[at] != '\\' || at + 1 == written.size()) {
      label += written[at];
    } else if (const char letter = written[++at]; !escapes.contains(letter)) {
      label += letter == 'n' || letter == 'l' || letter == 'r' ? '\n' : letter;
    } else if (label.size() < longest_filled) {
      for (const std::string_view piece : escapes.at(letter)) {
        label += piece;
      }
    }
  }
  filler.spend((label.size() - std::min(label.size(), written.size())) / bytes_a_stat);
  label.resize(label.find_last_not_of('\n') + 1);
  return label;
}

/// Nil for an attribute that says nothing.
Value value_of(const Key& key, const DotToken& token, const Escapes& escapes, MapFiller& filler) {
  if (token.kind == DotToken::Kind::html) {
    return value_of_dot(text_of_html(token.text));
  }
  if (!is_dot_label(key.view())) {
    return value_of_dot(token.text);
  }
  const bool is_graphviz_default = token.text == "\\N";
  return is_graphviz_default ? nil : value_of_dot(label_of(token.text, escapes, filler));
}

std::vector<Stat> stats_of(const DotGraph::Attributes& attributes, const Escapes& escapes,
                           MapFiller& filler) {
  std::vector<Stat> stats;
  for (const auto& [key, token] : attributes) {
    if (Value value = value_of(key, *token, escapes, filler); !value.is_nil()) {
      stats.push_back({key, std::move(value)});
    }
  }
  return stats;
}

/// From `27,18` or `1.5,2!`. Either is nil if it is no number.
std::pair<Value, Value> point_in(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) {
    return {};
  }
  const std::string_view rest = text.substr(comma + 1);
  return {number_in(text.substr(0, comma)), number_in(rest.substr(0, rest.find_first_of(",!")))};
}

/// Turns a node's `pos` into `x` and `y`, unless it has those. Returns whether it did.
bool take_position(std::vector<Stat>& stats) {
  const auto [x, y] = point_in(to_label(stat_in(stats, "pos")));
  if (x.is_nil() || y.is_nil()) {
    return false;
  }
  set_stat(stats, "pos", nil);
  if (!stat_in(stats, keys::x).is_nil() && !stat_in(stats, keys::y).is_nil()) {
    return false;
  }
  set_stat(stats, keys::x, x);
  set_stat(stats, keys::y, y);
  return true;
}

/// Turns an edge's `pos`, the control points of cubic curves, into `bends` that lie on them.
void take_curve(std::vector<Stat>& stats) {
  const std::string pos = to_label(stat_in(stats, "pos"));
  std::vector<std::complex<double>> controls;
  std::istringstream words(pos.substr(0, pos.find(';')));
  for (std::string word; words >> word;) {
    if (const auto [x, y] = point_in(word); !x.is_nil() && !y.is_nil()) {
      controls.emplace_back(x.as_real(), y.as_real());
    }
  }
  constexpr double furthest = 1e15;
  const auto rounded = [=](double exact) {
    return std::round(std::clamp(exact, -furthest, furthest) * 100) / 100;
  };
  Value::List bends;
  for (std::size_t first = 0; first + 3 < controls.size(); first += 3) {
    for (int quarter = first == 0 ? 0 : 1; quarter <= 4; ++quarter) {
      const double gone = quarter / 4.0;
      const double left = 1 - gone;
      const std::complex<double> point = (left * left * left * controls[first]) +
                                         (3 * left * left * gone * controls[first + 1]) +
                                         (3 * left * gone * gone * controls[first + 2]) +
                                         (gone * gone * gone * controls[first + 3]);
      bends.push_back(Value::list({rounded(point.real()), rounded(point.imag())}));
    }
  }
  if (!bends.empty()) {
    set_stat(stats, "pos", nil);
    set_stat(stats, bends_key, Value::list(std::move(bends)));
  }
}

/// Only the escape `\G` has a meaning in every label.
Escapes escapes_in(const DotGraph& graph) {
  Escapes escapes;
  escapes['G'] = {graph.name};
  return escapes;
}

/// Returns whether any has its position from Graphviz.
bool add_nodes(const DotGraph& graph, MapFiller& filler) {
  Escapes escapes = escapes_in(graph);
  bool is_drawn = false;
  for (const auto& [name, attributes, cluster] : graph.nodes) {
    escapes['N'] = {name};
    std::vector<Stat> stats = stats_of(attributes, escapes, filler);
    is_drawn = take_position(stats) || is_drawn;
    if (!cluster.empty()) {
      offer_stat(stats, "group", cluster);
    }
    filler.add(MapFile::Node{name, std::move(stats)});
  }
  return is_drawn;
}

void add_edges(const DotGraph& graph, bool is_drawn, MapFiller& filler) {
  Escapes escapes = escapes_in(graph);
  for (const auto& [tail, head, attributes] : graph.edges) {
    const std::string_view from = graph.nodes[tail].name;
    const std::string_view to = graph.nodes[head].name;
    escapes['T'] = {from};
    escapes['H'] = {to};
    escapes['E'] = {from, graph.arrow(), to};
    std::vector<Stat> stats = stats_of(attributes, escapes, filler);
    if (is_drawn) {
      take_curve(stats);
    }
    filler.add(MapFile::Edge{tail, head, graph.is_directed, std::move(stats)});
  }
}

void fill_map(const DotGraph& graph, MapFile& map) {
  MapFiller filler(map);
  map.stats = stats_of(graph.attributes, escapes_in(graph), filler);
  set_stat(map.stats, "charset", nil);
  const bool is_drawn = add_nodes(graph, filler);
  if (is_drawn) {
    offer_stat(map.stats, drawn_in_key, "Graphviz");
    offer_stat(map.stats, y_up_key, true);
  }
  add_edges(graph, is_drawn, filler);
}

}  // namespace

MapFile read_dot(const std::string& name, std::string_view bytes) {
  const std::string text = decode_map(bytes, "charset");
  MapFile map{.name = name};
  DotTokens tokens(name, text, map.warnings);
  if (tokens.peek().kind == DotToken::Kind::end) {
    throw broken_map(name, 1, "there is no graph in it");
  }
  fill_map(parse_dot(tokens), map);
  if (tokens.peek().kind != DotToken::Kind::end) {
    parse_dot(tokens);
    map.warnings.push_back(name + ": only the first graph of the file is read");
  }
  return map;
}

}  // namespace elsewhen
