#include "map_limits.h"

#include <utility>

#include <fmt/core.h>

#include "map_problems.h"

namespace elsewhen {

std::string too_many_attributes() {
  return fmt::format("a node or an edge may have at most {} attributes", most_attributes);
}

std::string too_many_edges() {
  return fmt::format("a map may have at most {} edges", most_edges);
}

std::string too_many_nodes() {
  return fmt::format("a map may have at most {} nodes", most_places);
}

std::string too_many_stats() {
  return fmt::format("a map may have at most {} attributes in all", most_stats);
}

void MapFiller::add(MapFile::Node node) {
  if (map_->nodes.size() == most_places) {
    throw broken_map(map_->name, 0, too_many_nodes());
  }
  count(node.stats);
  map_->nodes.push_back(std::move(node));
}

void MapFiller::add(MapFile::Edge edge) {
  if (map_->edges.size() == most_edges) {
    throw broken_map(map_->name, 0, too_many_edges());
  }
  count(edge.stats);
  map_->edges.push_back(std::move(edge));
}

void MapFiller::count(const std::vector<Stat>& stats) {
  // A default's text is shared here, but the match writes it out for each that has it.
  for (const auto& [key, value] : stats) {
    const std::size_t text = value.is(ValueType::text) ? value.view().size() : 0;
    spend(weight_of_attribute(key.view().size() + text));
  }
}

void MapFiller::spend(std::size_t stats) {
  stats_ += stats;
  if (stats_ > most_stats) {
    throw broken_map(
        map_->name, 0, too_many_stats(),
        fmt::format("Defaults count each time, and so do every {} bytes of text.", bytes_a_stat));
  }
}

}  // namespace elsewhen
