#include <algorithm>
#include <cmath>
#include <complex>
#include <map>
#include <sstream>
#include <utility>

#include "elsewhen/csv.h"
#include "elsewhen/read_map.h"
#include "elsewhen/stats.h"
#include "elsewhen/text_file.h"

#include "dot_graph.h"
#include "dot_values.h"
#include "map_attributes.h"
#include "map_limits.h"

namespace elsewhen {
namespace {

/// What escapes such as `\N` stand for in one label, by their letters.
using Escapes = std::map<char, std::string_view>;

std::string label_of(std::string_view written, const Escapes& escapes) {
  constexpr std::size_t longest_filled = std::size_t{1} << 20U;
  std::string label;
  for (std::size_t at = 0; at < written.size(); ++at) {
    if (written[at] != '\\' || at + 1 == written.size()) {
      label += written[at];
    } else if (const char letter = written[++at]; escapes.contains(letter)) {
      // A long name could otherwise be multiplied by a long label.
      label += label.size() < longest_filled ? escapes.at(letter) : "";
    } else {
      label += letter == 'n' || letter == 'l' || letter == 'r' ? '\n' : letter;
    }
  }
  label.resize(label.find_last_not_of('\n') + 1);
  return label;
}

std::vector<Stat> stats_of(const DotGraph::Attributes& attributes, const Escapes& escapes) {
  std::vector<Stat> stats;
  for (const auto& [key, token] : attributes) {
    const std::string& text = token->text;
    if (token->kind == DotToken::Kind::html) {
      set_stat(stats, key, value_of_dot(text_of_html(text)));
    } else if (!is_dot_label(key.view())) {
      set_stat(stats, key, value_of_dot(text));
    } else if (text != "\\N") {
      set_stat(stats, key, value_of_dot(label_of(text, escapes)));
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

void fill_map(const DotGraph& graph, MapFile& map) {
  map.stats = stats_of(graph.attributes, {{'G', graph.name}});
  set_stat(map.stats, "charset", nil);
  MapFiller filler(map);
  bool is_drawn = false;
  for (const auto& [name, attributes, cluster] : graph.nodes) {
    filler.add(MapFile::Node{name, stats_of(attributes, {{'G', graph.name}, {'N', name}})});
    std::vector<Stat>& stats = map.nodes.back().stats;
    is_drawn = take_position(stats) || is_drawn;
    if (!cluster.empty()) {
      offer_stat(stats, "group", cluster);
    }
  }
  if (is_drawn) {
    offer_stat(map.stats, drawn_in_key, "Graphviz");
    offer_stat(map.stats, y_up_key, true);
  }
  for (const auto& [tail, head, attributes] : graph.edges) {
    const Escapes escapes{
        {'G', graph.name}, {'T', graph.nodes[tail].name}, {'H', graph.nodes[head].name}};
    filler.add(MapFile::Edge{tail, head, graph.is_directed, stats_of(attributes, escapes)});
    if (is_drawn) {
      take_curve(map.edges.back().stats);
    }
  }
}

}  // namespace

Value value_of_dot(std::string_view text) {
  if (text.empty()) {
    return nil;
  }
  if (text == "true" || text == "false") {
    return text == "true";
  }
  const bool is_code = text.size() > 1 && text[0] == '0' && text[1] != '.';
  const Value number = is_code || text != without_padding(text) ? nil : number_in(text);
  const bool is_too_long =
      number.is(ValueType::real) && text.find_first_of(".eE") == std::string_view::npos;
  return number.is_nil() || is_too_long ? Value(text) : number;
}

bool is_dot_label(std::string_view attribute) {
  return attribute == "label" || attribute == "xlabel" || attribute == "headlabel" ||
         attribute == "taillabel";
}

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
