#include "elsewhen/read_map.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>

#include <fmt/core.h>

#include "elsewhen/spelling.h"
#include "elsewhen/text_file.h"
#include "elsewhen/tiled.h"

#include "map/map_attributes.h"
#include "map/map_problems.h"
#include "text/text_cursor.h"

namespace elsewhen {
namespace {

enum class Format : std::uint8_t { graphml, dot, tiled, edge_list };

constexpr std::string_view formats_read =
    "Elsewhen reads GraphML, DOT, Tiled maps, and edge lists in CSV or plain text.";

std::optional<Format> format_of_extension(const std::filesystem::path& path) {
  constexpr auto formats = std::to_array<std::pair<std::string_view, Format>>({
      {".graphml", Format::graphml},
      {".dot", Format::dot},
      {".gv", Format::dot},
      {".tmx", Format::tiled},
      {".tmj", Format::tiled},
      {".csv", Format::edge_list},
      {".tsv", Format::edge_list},
      {".edges", Format::edge_list},
      {".edgelist", Format::edge_list},
  });
  const std::string extension = lower_case(path.extension().string());
  for (const auto& [known, format] : formats) {
    if (known == extension) {
      return format;
    }
  }
  return std::nullopt;
}

std::string_view after_comments(std::string_view text) {
  for (text = without_padding(text);
       text.starts_with('#') || text.starts_with("//") || text.starts_with("/*");) {
    const std::string_view end = text.starts_with("/*") ? "*/" : "\n";
    const std::size_t at = text.find(end);
    text = at == std::string_view::npos ? "" : without_padding(text.substr(at + end.size()));
  }
  return text;
}

/// `start` is in lower case.
bool opens_like_dot(std::string_view start) {
  if (start.starts_with("strict")) {
    start = without_padding(start.substr(std::string_view("strict").size()));
  }
  const std::string_view word = start.substr(0, start.find_first_of(" \t\n{\""));
  // In an edge list, a brace opens the attributes that networkx writes.
  const std::size_t brace = start.find('{');
  return (word == "graph" || word == "digraph") && brace != std::string_view::npos &&
         start.substr(brace, 2) != "{'";
}

void refuse_other_formats(const std::string& name, std::string_view text, std::string_view start) {
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    throw broken_map(name, line_at(text, zero), "there is a zero byte, so this is no text file",
                     std::string(formats_read));
  }
  std::string_view format;
  if (start.starts_with("*vertices") || start.starts_with("*network")) {
    format = "a Pajek file";
  } else if (lower_case(name).ends_with(".gml")) {
    format = "a GML file";
  } else if (start.starts_with("(;") || start.starts_with("[event ")) {
    format = "the record of a game";
  }
  if (!format.empty()) {
    throw broken_map(name, 1, fmt::format("this is {}", format), std::string(formats_read));
  }
}

/// None if it shows no sign of any format.
std::optional<Format> format_of_content(std::string_view start) {
  if (start.starts_with("<?xml") || start.starts_with("<!") || start.starts_with("<graphml") ||
      start.starts_with("<map ")) {
    return start.find("<map ") < start.find("<graphml") ? Format::tiled : Format::graphml;
  }
  if (start.starts_with('{')) {
    return Format::tiled;
  }
  return opens_like_dot(start) ? std::optional(Format::dot) : std::nullopt;
}

MapFile read_any(const std::filesystem::path& path) {
  constexpr std::size_t telling = 4096;
  const std::string name = path.string();
  const std::string bytes = read_bytes(path);
  require_text(bytes, name);
  const std::string text = decode_text(bytes);
  if (without_padding(text).empty()) {
    throw broken_map(name, 1, "the file is empty");
  }
  const std::string start = lower_case(after_comments(text).substr(0, telling));
  const Format format =
      format_of_content(start).value_or(format_of_extension(path).value_or(Format::edge_list));
  if (format == Format::tiled) {
    return read_tiled(path);
  }
  if (format == Format::graphml) {
    return read_graphml(name, bytes);
  }
  refuse_other_formats(name, text, start);
  return format == Format::dot ? read_dot(name, bytes) : read_edge_list(name, bytes);
}

/// The ids of GraphML and DOT are exact, so these stay apart, though no eye can tell them apart.
void question_twins(MapFile& map) {
  std::unordered_map<std::string, std::string_view> spellings;
  for (const MapFile::Node& node : map.nodes) {
    const std::string_view first = spellings.emplace(composed(node.name), node.name).first->second;
    if (first != node.name) {
      map.warnings.push_back(fmt::format(
          "{}: '{}' and '{}' are read as two places, as their accents are stored in two ways",
          map.name, first, node.name));
      return;
    }
  }
}

}  // namespace

bool has_map_extension(const std::filesystem::path& path) {
  return format_of_extension(path).has_value();
}

MapFile read_map(const std::filesystem::path& path) {
  MapFile map = read_any(path);
  if (map.nodes.empty() && stat_in(map.stats, things_attribute).is_nil()) {
    throw broken_map(map.name, 1, "the map is empty, so there would be no places");
  }
  question_twins(map);
  return map;
}

}  // namespace elsewhen
