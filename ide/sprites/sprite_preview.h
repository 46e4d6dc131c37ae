#pragma once

#include <QWidget>

#include "sprite_draft.h"

namespace elsewhen::ide {

/// A draft on a light and on a dark ground, large and as small as on a board.
class SpritePreview : public QWidget {
public:
  /// The draft must outlive it.
  explicit SpritePreview(SpriteDraft& draft, QWidget* parent = nullptr);

protected:
  void paintEvent(QPaintEvent* event) override;

private:
  SpriteDraft* draft_;
};

}  // namespace elsewhen::ide
