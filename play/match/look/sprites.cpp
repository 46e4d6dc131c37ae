#include <algorithm>
#include <span>
#include <utility>

#include "elsewhen/look.h"

/// The layers of a sprite as the value of a stat, and back.

namespace elsewhen {
namespace {

std::optional<SpriteLayer> layer_from(const Value& value) {
  const Value& art = value.is(ValueType::map) ? value.at("art") : value;
  if (!art.is(ValueType::text) || art.view().empty()) {
    return std::nullopt;
  }
  SpriteLayer layer{.art = std::string(art.view())};
  const Value& crop = value.at("crop");
  const auto is_pixels = [](const Value& number) {
    return number.is(ValueType::integer) && number.as_integer() >= 0 &&
           std::in_range<int>(number.as_integer());
  };
  if (crop.is(ValueType::list) && crop.as_list().size() == 4 &&
      std::ranges::all_of(crop.as_list(), is_pixels)) {
    const auto part = [&crop](std::size_t i) {
      return static_cast<int>(crop.as_list()[i].as_integer());
    };
    layer.crop = {part(0), part(1), part(2), part(3)};
  }
  return layer;
}

}  // namespace

Value sprite_value(const std::vector<SpriteLayer>& layers) {
  Value::List items;
  for (const auto& [art, crop] : layers) {
    items.push_back(
        crop ? Value::map({{"art", art},
                           {"crop", Value::list({crop->x, crop->y, crop->width, crop->height})}})
             : Value(art));
  }
  return Value::list_or_nil(std::move(items));
}

std::vector<SpriteLayer> sprite_layers(const Value& value) {
  std::vector<SpriteLayer> layers;
  for (const Value& item : value.is(ValueType::list) ? value.as_list() : std::span(&value, 1)) {
    if (std::optional<SpriteLayer> layer = layer_from(item)) {
      layers.push_back(std::move(*layer));
    }
  }
  return layers;
}

}  // namespace elsewhen
