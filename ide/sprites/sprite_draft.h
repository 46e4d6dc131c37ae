#pragma once

#include <memory>
#include <string>
#include <vector>

#include "ide/art.h"

#include "art_names.h"

namespace elsewhen::ide {

/// A sprite in the making, with the pictures that it can be made of: the game's, and those added.
class SpriteDraft {
public:
  explicit SpriteDraft(const RuleSource& game);

  const Files& pictures() const { return game_->source.files; }
  /// Takes a file in, and returns its path among the pictures. Throws an Error if it is no picture.
  std::string take_in(const QString& file);
  /// In the units of a crop. Empty if the picture is missing or broken.
  QSize size_of(const std::string& picture) const;
  /// Null if none of the layers can be drawn.
  QPixmap draw(const std::vector<SpriteLayer>& sprite, QSize size);

  std::vector<SpriteLayer> layers;  ///< From the bottom up.

private:
  std::shared_ptr<GameInfo> game_ = std::make_shared<GameInfo>();
  Problems unheard_;  // The board has reported the game's broken art already.
  Art art_{unheard_};
};

}  // namespace elsewhen::ide
