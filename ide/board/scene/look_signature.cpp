#include "look_signature.h"

#include <QHashFunctions>

namespace elsewhen::ide {
namespace {

std::size_t with_layers(std::size_t seed, const std::vector<SpriteLayer>& layers) {
  for (const auto& [art, crop] : layers) {
    seed = qHashMulti(seed, art);
    if (crop) {
      seed = qHashMulti(seed, crop->x, crop->y, crop->width, crop->height);
    }
  }
  return seed;
}

}  // namespace

std::size_t signature_of(const Appearance& look, std::size_t seed) {
  // It is taken of every tile in every frame, and most tiles leave most of this out.
  if (!look.colour.empty() || !look.label.empty()) {
    seed = qHashMulti(seed, look.colour, look.label);
  }
  seed = with_layers(seed, look.sprite);
  if (look.faded || look.base != TokenBase::none || look.tint) {
    seed = qHashMulti(seed, look.faded, static_cast<int>(look.base), look.tint.value_or(-1));
  }
  if (!look.overlays.empty()) {
    seed = with_layers(qHashMulti(seed, look.overlays.size()), look.overlays);
  }
  for (const Badge& badge : look.badges) {
    seed = qHashMulti(seed, badge.text, badge.colour, static_cast<int>(badge.corner));
    seed = with_layers(seed, badge.art);
  }
  return seed;
}

}  // namespace elsewhen::ide
