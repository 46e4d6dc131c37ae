#pragma once

#include <QWidget>

#include "ide/art.h"
#include "ide/frame.h"

namespace elsewhen::ide {

/// An entity's picture, title and kind. Its accessible name and description say the same.
class Nameplate : public QWidget {
public:
  explicit Nameplate(Problems& problems);

  void show_entity(const Frame& frame, const EntityId& entity);

protected:
  void paintEvent(QPaintEvent* event) override;

private:
  void paint_picture(QPainter& painter, const QRect& area);

  Art art_;
  Appearance appearance_;
  Text kind_;
};

}  // namespace elsewhen::ide
