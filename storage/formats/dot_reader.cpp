#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <sstream>
#include <unordered_map>
#include <utility>

#include <cgraph.h>
#include <fmt/core.h>

#include "elsewhen/c_locale.h"
#include "elsewhen/csv.h"
#include "elsewhen/read_map.h"
#include "elsewhen/stats.h"
#include "elsewhen/text_file.h"

#include "dot_limits.h"
#include "dot_values.h"
#include "map_attributes.h"
#include "map_limits.h"

/// Resets cgraph's scanner, which after a broken file would go on inside its open quote or comment.
/// Versions whose scanner keeps no state do not have it.
extern "C" [[gnu::weak]] int aaglex_destroy();

namespace elsewhen {
namespace {

struct GraphCloser {
  void operator()(Agraph_t* graph) const { agclose(graph); }
};
using Graph = std::unique_ptr<Agraph_t, GraphCloser>;

/// Has cgraph, all of whose state is global, to itself for as long as it lives. It keeps cgraph
/// from printing.
class Parser {
public:
  Parser(std::string name, std::string_view text)
      : lock_(mutex()),
        name_(std::move(name)),
        text_(text),
        rest_(text),
        old_level_(agseterr(AGMAX)) {
    if (aaglex_destroy != nullptr) {
      aaglex_destroy();
    }
    agsetfile(nullptr);
    agreadline(1);
    io_.afread = read_some;
  }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser() { agseterr(old_level_); }

  /// Null at the end of the text. The graph must be closed before the parser goes.
  Graph next(std::vector<std::string>& warnings) {
    agreseterrors();
    agerr(AGWARN, "%s", "");  // So that the last message is not that of an earlier file.
    Graph graph(agread(&rest_, &discipline_));
    const std::unique_ptr<char, void (*)(void*)> message(aglasterr(), std::free);
    const Error trouble = error_from(message ? decode_text(message.get()) : "");
    if (agreseterrors() >= AGERR) {
      throw Error(trouble);
    }
    if (!trouble.cause().empty()) {
      warnings.push_back(fmt::format("{}: {}", trouble.where(), trouble.cause()));
    }
    return graph;
  }

private:
  static std::mutex& mutex() {
    static std::mutex only;
    return only;
  }

  /// A line at a time, so that what is left shows where an error is.
  static int read_some(void* source, char* buffer, int size) {
    std::string_view& rest = *static_cast<std::string_view*>(source);
    const std::string_view part = rest.substr(0, static_cast<std::size_t>(size));
    const std::size_t count = part.copy(buffer, std::min(part.find('\n'), part.size() - 1) + 1);
    rest.remove_prefix(count);
    return static_cast<int>(count);
  }

  /// From a message such as `syntax error in line 3 near '->'`.
  Error error_from(std::string message) const {
    constexpr std::string_view mark = " in line ";
    constexpr std::string_view input = " of input";
    message.resize(std::min(message.find('\n'), message.size()));
    std::size_t line = 0;
    if (const std::size_t at = message.find(mark); at != std::string::npos) {
      line = std::strtoul(message.substr(at + mark.size()).c_str(), nullptr, 10);
      message.erase(at, mark.size() + std::to_string(line).size());
    }
    if (const std::size_t at = message.find(input); at != std::string::npos) {
      message.erase(at, input.size());
    }
    // cgraph does not count the line breaks within quotes, but knows where an open one began.
    if (message.starts_with("syntax error") && message.find("scanning") == std::string::npos) {
      line = line_at(text_, text_.size() - rest_.size() - 1);
    }
    if (message == "syntax error") {
      message += ": the file ends before the graph is closed";
    }
    return broken_map(name_, line, message);
  }

  std::scoped_lock<std::mutex> lock_;
  InCLocale locale_;
  std::string name_;
  std::string_view text_;
  std::string_view rest_;
  agerrlevel_t old_level_;
  Agiodisc_t io_ = AgIoDisc;
  Agdisc_t discipline_{&AgMemDisc, &AgIdDisc, &io_};
};

/// What an escape such as `\N` stands for in a label of this object.
std::string escaped(void* object, char letter) {
  if (letter == 'n' || letter == 'l' || letter == 'r') {
    return "\n";
  }
  if (letter == 'G') {
    return agnameof(agroot(object));
  }
  if (letter == 'N' && agobjkind(object) == AGNODE) {
    return agnameof(object);
  }
  if ((letter == 'T' || letter == 'H') && agobjkind(object) > AGNODE) {
    auto* edge = static_cast<Agedge_t*>(object);
    return agnameof(letter == 'T' ? agtail(edge) : aghead(edge));
  }
  return {letter};
}

std::string label_of(void* object, std::string_view written) {
  std::string label;
  for (std::size_t at = 0; at < written.size(); ++at) {
    if (written[at] == '\\' && at + 1 < written.size()) {
      label += escaped(object, written[++at]);
    } else {
      label += written[at];
    }
  }
  label.resize(label.find_last_not_of('\n') + 1);
  return label;
}

std::vector<Stat> stats_of(Agraph_t* graph, int kind, void* object) {
  std::vector<Stat> stats;
  for (Agsym_t* attribute = agnxtattr(graph, kind, nullptr); attribute != nullptr;
       attribute = agnxtattr(graph, kind, attribute)) {
    char* const written = agxget(object, attribute);
    const std::string_view text = written == nullptr ? "" : written;
    if (text.empty() || (text == "\\N" && is_dot_label(attribute->name))) {
      continue;
    }
    if (aghtmlstr(written) != 0) {
      set_stat(stats, attribute->name, value_of_dot(text_of_html(text)));
    } else if (is_dot_label(attribute->name)) {
      set_stat(stats, attribute->name, value_of_dot(label_of(object, text)));
    } else {
      set_stat(stats, attribute->name, value_of_dot(text));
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

using Indexes = std::unordered_map<const Agnode_t*, std::size_t>;

/// Gives each node the innermost cluster that it is in as its `group`.
void read_clusters(Agraph_t* graph, const Indexes& indexes, MapFile& map) {
  std::vector<Agraph_t*> inner;
  for (Agraph_t* each = agfstsubg(graph); each != nullptr; each = agnxtsubg(each)) {
    inner.push_back(each);
  }
  // cgraph lists them by their addresses, which differ from run to run.
  std::ranges::sort(inner, {}, [](const Agraph_t* each) -> unsigned { return each->base.tag.seq; });
  for (Agraph_t* each : inner) {
    read_clusters(each, indexes, map);
  }
  const std::string_view name = agnameof(graph);
  if (graph != agroot(graph) && name.starts_with("cluster")) {
    for (Agnode_t* node = agfstnode(graph); node != nullptr; node = agnxtnode(graph, node)) {
      offer_stat(map.nodes[indexes.at(node)].stats, "group", name);
    }
  }
}

void read_graph(Agraph_t* graph, MapFile& map) {
  map.stats = stats_of(graph, AGRAPH, graph);
  set_stat(map.stats, "charset", nil);
  MapFiller filler(map);
  Indexes indexes;
  bool is_drawn = false;
  std::vector<Agedge_t*> edges;
  for (Agnode_t* node = agfstnode(graph); node != nullptr; node = agnxtnode(graph, node)) {
    indexes.emplace(node, map.nodes.size());
    filler.add(MapFile::Node{agnameof(node), stats_of(graph, AGNODE, node)});
    if (take_position(map.nodes.back().stats)) {
      is_drawn = true;
    }
    for (Agedge_t* edge = agfstout(graph, node); edge != nullptr; edge = agnxtout(graph, edge)) {
      edges.push_back(edge);
    }
  }
  if (is_drawn) {
    offer_stat(map.stats, drawn_in_key, "Graphviz");
    offer_stat(map.stats, y_up_key, true);
  }
  std::ranges::sort(edges, {}, [](const Agedge_t* edge) -> unsigned { return edge->base.tag.seq; });
  for (Agedge_t* edge : edges) {
    filler.add(MapFile::Edge{indexes.at(agtail(edge)), indexes.at(aghead(edge)),
                             agisdirected(graph) != 0, stats_of(graph, AGEDGE, edge)});
    if (is_drawn) {
      take_curve(map.edges.back().stats);
    }
  }
  read_clusters(graph, indexes, map);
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
  check_dot_limits(name, text);
  MapFile map{.name = name};
  Parser parser(name, text);
  const Graph graph = parser.next(map.warnings);
  if (!graph) {
    throw broken_map(name, 1, "there is no graph in it");
  }
  read_graph(graph.get(), map);
  if (parser.next(map.warnings)) {
    map.warnings.push_back(name + ": only the first graph of the file is read");
  }
  return map;
}

}  // namespace elsewhen
