#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "elsewhen/map_file.h"

/// How large a map may be. A short file can stand for a huge one, by defaults or compression, so
/// the readers count as they go.

namespace elsewhen {

inline constexpr std::size_t most_places = std::size_t{1024} * 1024;
inline constexpr std::size_t most_edges = 4 * most_places;
inline constexpr std::size_t most_stats = 8 * most_places;
/// So many bytes of text count as one more.
inline constexpr std::size_t bytes_a_stat = 64;
/// Of one node or edge.
inline constexpr std::size_t most_attributes = 1024;
/// Of groups in GraphML, and of subgraphs in DOT.
inline constexpr std::size_t deepest_group = 200;

/// How much an attribute counts towards `most_stats`, by the bytes of its name and its text.
constexpr std::size_t weight_of_attribute(std::size_t bytes) {
  return 1 + (bytes / bytes_a_stat);
}

/// The cause for a refusal.
std::string too_many_attributes();
std::string too_many_edges();
std::string too_many_nodes();
std::string too_many_stats();

/// Fills a map, which must outlive it, and throws an Error for what is one too many.
class MapFiller {
public:
  explicit MapFiller(MapFile& map) : map_(&map) {}

  void add(MapFile::Node node);
  void add(MapFile::Edge edge);
  /// Counts work that leaves nothing in the map as so many stats.
  void spend(std::size_t stats);

private:
  void count(const std::vector<Stat>& stats);

  MapFile* map_;
  std::size_t stats_ = 0;
};

}  // namespace elsewhen
