#include <cmath>

#include <fmt/core.h>

#include "elsewhen/stats.h"
#include "elsewhen/utf8.h"
#include "elsewhen/write_map.h"

#include "dot_tokens.h"
#include "dot_values.h"
#include "map/map_attributes.h"
#include "map/map_outline.h"

namespace elsewhen {
namespace {

/// A backslash cannot be escaped in DOT, so it must not stand before what it would escape. And
/// Graphviz drops a line break that has only quotes and backslashes beside it.
bool can_quote(std::string_view text) {
  const std::string ended = fmt::format("{}\"", text);
  return !ended.starts_with("\n\"") && !ended.starts_with("\n\\") &&
         ended.find("\"\n\"") == std::string::npos && ended.find("\"\n\\") == std::string::npos &&
         ended.find("\\\"") == std::string::npos && ended.find("\\\n") == std::string::npos;
}

bool dot_can_name(std::string_view name) {
  return can_quote(name) && !name.starts_with('%');  // Graphviz numbers those anew.
}

bool dot_can_write(const Key& key, const Value& value) {
  // These would change how Graphviz reads the file, or keep it from drawing.
  const bool is_an_order =
      key == Key("charset") || key == Key("layout") || key == Key("key") || key == Key("pos");
  return !is_an_order && can_quote(key.view()) &&
         (is_dot_label(key.view()) || can_quote(to_label(value)));
}

bool dot_keeps(const Key& key, const Value& value) {
  const std::string text = to_label(value);
  return value_of_dot(text) == value && !(is_dot_label(key.view()) && text.ends_with('\n'));
}

constexpr MapDialect dot_dialect{dot_can_name, dot_can_write, dot_keeps};

std::string in_quotes(std::string_view text, bool is_label = false) {
  // Graphviz reads only so much in one piece, and joins lines that end in a backslash.
  constexpr std::size_t longest_piece = 4000;
  std::string out = "\"";
  std::size_t piece = 0;
  for (const char letter : text) {
    if (++piece > longest_piece && starts_character(letter) && letter != '\n' &&
        !out.ends_with('\\') && !out.ends_with('\n')) {
      out += "\\\n";
      piece = 0;
    }
    if (letter == '"' || (is_label && (letter == '\\' || letter == '\n'))) {
      out += '\\';
    }
    out += is_label && letter == '\n' ? 'n' : letter;
  }
  return out + '"';
}

std::string attribute_name(const Key& key) {
  const std::string_view name = key.view();
  const bool is_word = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
  return is_word && !is_dot_keyword(name) ? key.str() : in_quotes(name);
}

std::string attribute_list(const std::vector<Stat>& stats) {
  std::string list;
  for (const auto& [key, value] : stats) {
    list += fmt::format("{}{}={}", list.empty() ? " [" : ", ", attribute_name(key),
                        in_quotes(to_label(value), is_dot_label(key.view())));
  }
  return list.empty() ? list : list + "]";
}

/// Adds a `pos` beside `x` and `y`, so that `neato -n` draws the board as it is.
void add_positions(MapFile& map) {
  constexpr double points_between_tiles = 90;
  const double scale = stat_in(map.stats, drawn_in_key).is_nil() ? points_between_tiles : 1;
  const double upwards = stat_in(map.stats, y_up_key).is_true() ? scale : -scale;
  const auto is_coordinate = [](const Value& value) {
    constexpr double furthest = 1e7;
    return value.is_number() && std::abs(value.as_real()) < furthest;
  };
  for (MapFile::Node& node : map.nodes) {
    const Value x = stat_in(node.stats, keys::x);
    const Value y = stat_in(node.stats, keys::y);
    if (is_coordinate(x) && is_coordinate(y)) {
      set_stat(node.stats, "pos", fmt::format("{},{}", x.as_real() * scale, y.as_real() * upwards));
    }
  }
}

}  // namespace

std::string write_dot(const World& world) {
  MapFile map = outline_of(world, dot_dialect);
  add_positions(map);
  std::string text = "digraph board {\n";
  if (!map.stats.empty()) {
    text += fmt::format("  graph{};\n", attribute_list(map.stats));
  }
  for (const auto& [name, stats] : map.nodes) {
    text += fmt::format("  {}{};\n", in_quotes(name), attribute_list(stats));
  }
  for (const auto& [from, to, directed, stats] : map.edges) {
    text += fmt::format("  {} -> {}{};\n", in_quotes(map.nodes[from].name),
                        in_quotes(map.nodes[to].name), attribute_list(stats));
  }
  return text + "}\n";
}

}  // namespace elsewhen
