#pragma once

#include "cards/card_faces.h"
#include "table_scene.h"

class QRegion;
class QWidget;

namespace elsewhen::ide {

/// Paints the part of the widget that is due. Call it from the widget's paint event.
void paint_table(QWidget& widget, const QRegion& due, const TableScene& scene, CardFaces& faces);

}  // namespace elsewhen::ide
