#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/map_file.h"

#include "map/map_problems.h"
#include "tiled_element.h"

namespace elsewhen::tiled {

struct Tileset {
  struct Tile {
    Value class_name{};
    std::vector<Stat> properties{};
  };

  std::int64_t first = 1;
  std::filesystem::path file{};  ///< Empty if it is a part of the map, or missing.
  std::string alignment{};
  std::map<std::int64_t, Tile> tiles{};
  /// Its entry in the map's stat `tiled`.
  Value description{};
};

/// What a map takes from other files: tilesets, images and the templates of objects. Images go to
/// the map's art, and what cannot be used to its warnings.
class Assets {
public:
  /// The map must outlive this.
  explicit Assets(MapFile& map) : map_(&map) {}

  void add_tileset(const Element& reference);
  /// The one that a tile's number falls into, or null.
  const Tileset* tileset_of(std::int64_t tile) const;
  /// Null if its tileset says nothing of it.
  const Tileset::Tile* find_tile(std::int64_t tile) const;
  Value describe_tilesets() const;

  /// Adds `art` and `trans` to the entries, if the element has an image that can be read.
  void add_image(Value::Map& entries, const Element& holder);

  /// An object with all that it takes from its template.
  Element completed(Element object);

  /// Says each thing once.
  void warn(const Element& place, const std::string& cause);

private:
  std::optional<std::filesystem::path> find(const Element& reference, std::string_view attribute,
                                            const std::string& what);
  std::optional<Element> read(const std::filesystem::path& file, const std::string& root);
  void read_tiles(Tileset& tileset, const Element& definition, Value::Map& entries);
  /// Nil if it is no picture, or one too many.
  Value keep(const Element& image, const std::string& name, std::string bytes);
  Value art_of(const Element& image);
  std::optional<Element> read_template(const std::filesystem::path& file);

  MapFile* map_;
  std::map<std::int64_t, Tileset> tilesets_;  ///< By their first tile.
  std::map<std::filesystem::path, Value> art_by_file_;
  std::map<std::filesystem::path, std::optional<Element>> templates_;
  std::size_t art_bytes_ = 0;
  WarningFilter warning_filter_;
};

}  // namespace elsewhen::tiled
