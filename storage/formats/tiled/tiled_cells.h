#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tiled_element.h"

namespace elsewhen::tiled {

inline constexpr std::int64_t largest_tile = 0x0FFF'FFFF;
inline constexpr std::int64_t largest_flagged_tile = 0xFFFF'FFFF;

/// A tile's number among all the map's tilesets, with four bits above it that flip and turn it.
struct FlaggedTile {
  std::uint32_t bits = 0;

  /// 0 for no tile.
  std::int64_t number() const { return std::int64_t{bits} & largest_tile; }
  /// The letters of its flags: `h`orizontal, `v`ertical, `d`iagonal and `r`otated. Nil for none.
  Value flip() const;
};

/// The cells of a layer's `data`, or of one chunk in it, row by row. Refuses any other number of
/// them than `width` by `height`, and unpacks no more than that.
std::vector<FlaggedTile> read_cells(const Element& data, const Element& holder, std::int64_t width,
                                    std::int64_t height);

/// The bytes that an element's content stands for.
std::string from_base64(const Element& holder);

}  // namespace elsewhen::tiled
