#pragma once

#include <QComboBox>

#include "ide/cursor.h"

#include "stat_names.h"

namespace elsewhen::ide {

/// Offers the stats of the look, the selection, the world and the players, and takes any other
/// that is typed as `entity.key`.
class StatPicker : public QComboBox {
  Q_OBJECT

public:
  StatPicker(Cursor& cursor, StatKinds kinds, const QString& prompt);

  void showPopup() override;

Q_SIGNALS:
  void picked(const elsewhen::EntityId& entity, const elsewhen::Key& key);

protected:
  void focusInEvent(QFocusEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  void refill();
  void pick(const QString& typed);

  Cursor* cursor_;
  StatKinds kinds_;
};

}  // namespace elsewhen::ide
