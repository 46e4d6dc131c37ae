#include <algorithm>
#include <array>
#include <sstream>

#include <fmt/core.h>

#include "elsewhen/stats.h"
#include "elsewhen/tile_grid.h"
#include "elsewhen/tiled.h"

#include "map/map_limits.h"
#include "tiled_assets.h"
#include "tiled_cells.h"
#include "tiled_parser.h"

namespace elsewhen {
namespace {

using tiled::Element;
using tiled::FlaggedTile;
using Cell = TileGrid::Cell;

// A few compressed bytes can stand for any number of cells.
constexpr std::int64_t longest_side = 1'000'000;
constexpr std::int64_t most_cells_in_a_layer = std::int64_t{4096} * 4096;
constexpr std::int64_t most_cells = 8 * most_cells_in_a_layer;

constexpr Key class_key{"class"};
constexpr Key objects_key{"objects"};

/// What a layer has from the groups around it, and then from itself.
struct Setting {
  bool visible = true;
  double opacity = 1;
  TileGrid::Point offset{};
  Value::List tints{};
  std::vector<Stat> properties{};

  Setting within(const Element& layer) const {
    Setting inner = *this;
    inner.visible = layer.truth("visible", true) && visible;
    inner.opacity *= std::clamp(layer.number("opacity", 1), 0.0, 1.0);
    constexpr double furthest = 1e9;
    inner.offset = {std::clamp(offset.x + layer.number("offsetx"), -furthest, furthest),
                    std::clamp(offset.y + layer.number("offsety"), -furthest, furthest)};
    if (layer.has("tintcolor")) {
      inner.tints.emplace_back(layer.text("tintcolor"));
    }
    std::ranges::move(layer.properties(), std::back_inserter(inner.properties));
    return inner;
  }
};

bool is_stat_of_cells(std::string_view key) {
  if (key.starts_with("tile_") || key.starts_with("flip_")) {
    return key.size() > 5 && key.find_first_not_of("0123456789", 5) == std::string_view::npos;
  }
  return key == "x" || key == "y" || key == "tile" || key == "flip" || key == objects_key.view();
}

Key out_of_the_way(const Key& key) {
  return "data_" + key.str();
}

/// Of those with the same key, the last counts.
std::vector<Stat> without_repeats(std::vector<Stat> stats) {
  std::ranges::reverse(stats);
  std::ranges::stable_sort(stats, {}, &Stat::key);
  stats.erase(std::ranges::unique(stats, {}, &Stat::key).begin(), stats.end());
  std::erase_if(stats, [](const Stat& stat) { return stat.value.is_nil(); });
  return stats;
}

Value::Map describe_grid(const Element& map) {
  constexpr std::array<std::string_view, 4> orientations{"orthogonal", "isometric", "staggered",
                                                         "hexagonal"};
  for (const char* needed : {"orientation", "tilewidth", "tileheight"}) {
    if (!map.has(needed)) {
      map.refuse(fmt::format("the map has no {}", needed));
    }
  }
  if (const std::string name = map.text("orientation");
      std::ranges::count(orientations, name) == 0) {
    map.refuse(fmt::format(
        "the orientation '{:.40}' is none of orthogonal, isometric, staggered and hexagonal",
        name));
  }
  Value::Map entries;
  map.copy_texts(entries,
                 {"orientation", "renderorder", "staggeraxis", "staggerindex", "backgroundcolor"});
  for (const char* size : {"tilewidth", "tileheight"}) {
    entries.emplace_back(size, map.integer(size, 1, longest_side));
  }
  for (const char* size : {"width", "height", "hexsidelength"}) {
    entries.emplace_back(size, map.integer(size, 0, longest_side));
  }
  return entries;
}

Value points_of(const Element& shape) {
  Value::List points;
  std::istringstream pairs(shape.text("points"));
  for (std::string pair; pairs >> pair;) {
    const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
    const Element point{"point",
                        shape.file,
                        shape.line,
                        {{"x", pair.substr(0, comma)}, {"y", pair.substr(comma + 1)}}};
    points.push_back(Value::list({point.number("x"), point.number("y")}));
  }
  return Value::list(std::move(points));
}

void describe_shape(Value::Map& entries, const Element& object) {
  for (const Element& part : object.children) {
    if (part.name == "polygon" || part.name == "polyline") {
      entries.emplace_back("points", points_of(part));
    } else if (part.name == "text") {
      entries.emplace_back("text", part.content);
      part.copy_texts(entries, {"color", "fontfamily", "halign", "valign"});
      part.copy_numbers(entries, {"pixelsize"});
      for (const char* style : {"wrap", "bold", "italic"}) {
        entries.emplace_back(style, part.truth(style) ? Value(true) : nil);
      }
    } else if (part.name != "ellipse" && part.name != "point") {
      continue;
    }
    entries.emplace_back("shape", part.name);
    return;
  }
}

class TiledReader {
public:
  TiledReader(const Element& root, MapFile& map)
      : root_(&root),
        map_(&map),
        description_(describe_grid(root)),
        grid_(Value::map(description_)),
        assets_(map) {}

  void read() {
    for (const Element& part : root_->children) {
      if (part.name == "tileset") {
        assets_.add_tileset(part);
      }
    }
    read_layers(*root_, {});
    if (places_.empty()) {
      root_->refuse("no cell of the map has a tile, so there would be no places");
    }
    make_nodes();
    make_edges();
    describe_map();
  }

private:
  struct Place {
    std::vector<Stat> stats;
    std::size_t node = 0;
  };

  void read_layers(const Element& group, const Setting& outer) {
    for (const Element& layer : group.children) {
      if (layer.name == "group") {
        read_layers(layer, outer.within(layer));
      } else if (layer.name == "layer" || layer.name == "objectgroup" ||
                 layer.name == "imagelayer") {
        read_layer(layer, outer.within(layer));
      }
    }
  }

  void read_layer(const Element& layer, const Setting& setting) {
    count_stats(layer, setting.properties.size());
    Value::Map entries{{"visible", setting.visible},
                       {"opacity", setting.opacity},
                       {"offsetx", setting.offset.x},
                       {"offsety", setting.offset.y},
                       {"tints", setting.tints.empty() ? nil : Value::list(setting.tints)},
                       {"properties", tiled::as_map(setting.properties)}};
    layer.copy_texts(entries, {"name", "class", "color", "draworder"});
    if (layer.name == "layer") {
      entries.emplace_back("number", static_cast<std::int64_t>(++tile_layers_));
      read_tile_layer(layer, setting);
    } else if (layer.name == "imagelayer") {
      assets_.add_image(entries, layer);
      entries.emplace_back("repeatx", layer.truth("repeatx"));
      entries.emplace_back("repeaty", layer.truth("repeaty"));
    } else {
      Value::List objects;
      for (const Element& object : layer.children) {
        if (object.name == "object") {
          objects.push_back(read_object(assets_.completed(object), setting));
        }
      }
      entries.emplace_back(objects_key, Value::list(std::move(objects)));
    }
    layers_.push_back(Value::map(std::move(entries)));
  }

  void read_tile_layer(const Element& layer, const Setting& setting) {
    const Element* data = layer.child("data");
    if (data == nullptr) {
      layer.refuse("the layer has no data");
    }
    if (data->child("chunk") == nullptr &&
        (!root_->truth("infinite") || !data->content.empty() || !data->children.empty())) {
      read_block(*data, *data, layer, setting);
    }
    for (const Element& chunk : data->children) {
      if (chunk.name == "chunk") {
        read_block(*data, chunk, chunk, setting);
      }
    }
  }

  /// `holder` has the cells, and `frame` says where they lie.
  void read_block(const Element& data, const Element& holder, const Element& frame,
                  const Setting& setting) {
    const auto size = [&](const char* name) {
      return (frame.has(name) ? frame : *root_).integer(name, 0, longest_side);
    };
    const std::int64_t width = size("width");
    const std::int64_t height = size("height");
    cells_ += width * height;
    if (width * height > most_cells_in_a_layer || cells_ > most_cells) {
      frame.refuse(fmt::format("a layer may have {} cells, and all layers together {}",
                               most_cells_in_a_layer, most_cells));
    }
    const std::int64_t left = frame.integer("x", -longest_side, longest_side);
    const std::int64_t top = frame.integer("y", -longest_side, longest_side);
    const std::array stats{tile_key(tile_layers_), flip_key(tile_layers_)};
    std::int64_t index = 0;
    for (const FlaggedTile tile : tiled::read_cells(data, holder, width, height)) {
      if (tile.number() != 0) {
        const Cell cell{static_cast<int>(top + index / width),
                        static_cast<int>(left + index % width)};
        lay(frame, places_[cell].stats, tile, stats, setting);
      }
      ++index;
    }
  }

  void lay(const Element& frame, std::vector<Stat>& stats, FlaggedTile tile,
           const std::array<Key, 2>& keys, const Setting& setting) {
    const std::size_t before = stats.size();
    const auto add_properties = [&stats](const std::vector<Stat>& properties) {
      for (const auto& [key, value] : properties) {
        stats.push_back({is_stat_of_cells(key.view()) ? out_of_the_way(key) : key, value});
      }
    };
    stats.push_back({keys[0], tile.number()});
    if (Value flip = tile.flip(); !flip.is_nil()) {
      stats.push_back({keys[1], std::move(flip)});
    }
    add_properties(setting.properties);
    if (const tiled::Tileset::Tile* known = assets_.find_tile(tile.number())) {
      if (!known->class_name.is_nil()) {
        stats.push_back({class_key, known->class_name});
      }
      add_properties(known->properties);
    } else if (assets_.tileset_of(tile.number()) == nullptr) {
      assets_.warn(frame, "some tiles are in no tileset");
    }
    if (places_.size() > most_places) {
      frame.refuse(fmt::format("a map may have tiles in at most {} cells", most_places));
    }
    count_stats(frame, stats.size() - before);
  }

  void count_stats(const Element& place, std::size_t more) {
    stats_ += more;
    if (stats_ > most_stats) {
      place.refuse(fmt::format("a map may have at most {} tiles and properties", most_stats));
    }
  }

  /// The middle of a shape, or of the foot of a tile.
  TileGrid::Point middle_of(const Element& object, const tiled::Tileset* tileset) const {
    const TileGrid::Point at{object.number("x"), object.number("y")};
    const TileGrid::Point size{object.number("width"), object.number("height")};
    if (tileset == nullptr) {
      return grid_.project({at.x + size.x / 2, at.y + size.y / 2});
    }
    const TileGrid::Point anchor = grid_.anchor_of(tileset->alignment);
    const TileGrid::Point pixel = grid_.project(at);
    const double foot = size.y > 0 ? std::min<double>(size.y, grid_.cell_height()) : 1;
    return {pixel.x + (0.5 - anchor.x) * size.x, pixel.y + (1 - anchor.y) * size.y - foot / 2};
  }

  Value read_object(const Element& object, const Setting& setting) {
    const FlaggedTile tile{
        static_cast<std::uint32_t>(object.integer("gid", 0, tiled::largest_flagged_tile))};
    const tiled::Tileset::Tile* known = assets_.find_tile(tile.number());
    std::vector<Stat> properties = known == nullptr ? std::vector<Stat>() : known->properties;
    std::ranges::move(object.properties(), std::back_inserter(properties));
    count_stats(object, properties.size());
    const Value own_class = object.class_name();
    Value::Map entries{
        {class_key, own_class.is_nil() && known != nullptr ? known->class_name : own_class},
        {"tile", tile.number() == 0 ? nil : Value(tile.number())},
        {"properties", tiled::as_map(properties)}};
    object.copy_texts(entries, {"name"});
    object.copy_numbers(entries, {"id"});
    const TileGrid::Point middle = middle_of(object, assets_.tileset_of(tile.number()));
    objects_[grid_.cell_at({middle.x + setting.offset.x, middle.y + setting.offset.y})].push_back(
        Value::map(entries));

    object.copy_numbers(entries, {"x", "y", "width", "height", "rotation"});
    entries.emplace_back("flip", tile.flip());
    entries.emplace_back("visible", object.truth("visible", true));
    describe_shape(entries, object);
    return Value::map(std::move(entries));
  }

  void make_nodes() {
    for (auto& [cell, place] : places_) {
      place.node = map_->nodes.size();
      place.stats.push_back({keys::x, cell.column + 1});
      place.stats.push_back({keys::y, cell.row + 1});
      if (const auto objects = objects_.find(cell); objects != objects_.end()) {
        place.stats.push_back({objects_key, Value::list(objects->second)});
      }
      map_->nodes.push_back({fmt::format("{},{}", cell.column + 1, cell.row + 1),
                             without_repeats(std::move(place.stats))});
    }
  }

  void make_edges() {
    for (const auto& [cell, place] : places_) {
      for (const Cell beside : grid_.later_neighbours(cell)) {
        if (const auto other = places_.find(beside); other != places_.end()) {
          map_->edges.push_back({place.node, other->second.node});
        }
      }
    }
  }

  void describe_map() {
    description_.emplace_back("tilesets", assets_.describe_tilesets());
    description_.emplace_back("layers", Value::list(std::move(layers_)));
    const Value description = Value::map(std::move(description_));
    const std::vector<Stat> own{{"width", description.at("width")},
                                {"height", description.at("height")},
                                {"orientation", description.at("orientation")},
                                {tiled_key, description}};
    std::vector<Stat> stats = own;
    stats.push_back({class_key, root_->text("class").empty() ? nil : root_->at("class")});
    for (const auto& [key, value] : root_->properties()) {
      const bool clashes = std::ranges::count(own, key, &Stat::key) > 0;
      stats.push_back({clashes ? out_of_the_way(key) : key, value});
    }
    map_->stats = without_repeats(std::move(stats));
  }

  const Element* root_;
  MapFile* map_;
  Value::Map description_;
  TileGrid grid_;
  tiled::Assets assets_;
  std::map<Cell, Place> places_;
  std::map<Cell, Value::List> objects_;
  Value::List layers_;
  std::size_t tile_layers_ = 0;
  std::int64_t cells_ = 0;
  std::size_t stats_ = 0;
};

}  // namespace

Key tile_key(std::size_t layer) {
  return layer == 1 ? "tile" : fmt::format("tile_{}", layer);
}

Key flip_key(std::size_t layer) {
  return layer == 1 ? "flip" : fmt::format("flip_{}", layer);
}

MapFile read_tiled(const std::filesystem::path& file) {
  const Element root = tiled::read_element(file, "map");
  MapFile map{.name = file.string()};
  TiledReader(root, map).read();
  return map;
}

}  // namespace elsewhen
