#pragma once

#include <string_view>

#include "elsewhen/map_file.h"

namespace elsewhen {

/// What a format can say by itself.
struct MapDialect {
  /// Whether a node can have this name.
  bool (*can_name)(std::string_view name);
  /// Whether it can be an attribute. It is only asked of a boolean, a number and printable text.
  bool (*can_write)(const Key& key, const Value& value);
  /// Whether reading that attribute gives the same value back.
  bool (*keeps)(const Key& key, const Value& value);
};

/// The board of a world with only what the format can write. world_of() gives the board back.
MapFile outline_of(const World& world, const MapDialect& dialect);

}  // namespace elsewhen
