#include "map_summary.h"

#include "elsewhen/read_map.h"

namespace elsewhen::test {

std::string stats_text(const std::vector<Stat>& stats) {
  Value::Map entries;
  for (const auto& [key, value] : stats) {
    entries.emplace_back(key, value);
  }
  return stats.empty() ? "" : to_string(Value::map(entries));
}

std::vector<std::string> nodes_of(const MapFile& map) {
  std::vector<std::string> nodes;
  nodes.reserve(map.nodes.size());
  for (const auto& [name, stats] : map.nodes) {
    nodes.push_back(name + stats_text(stats));
  }
  return nodes;
}

std::string edges_of(const MapFile& map) {
  std::string text;
  for (const auto& [from, to, directed, stats] : map.edges) {
    text += text.empty() ? "" : " ";
    text += map.nodes[from].name + (directed ? ">" : "~") + map.nodes[to].name + stats_text(stats);
  }
  return text;
}

MapFile graphml(const std::string& content) {
  return read_graphml("m.graphml", "<graphml>\n" + content + "\n</graphml>\n");
}

}  // namespace elsewhen::test
