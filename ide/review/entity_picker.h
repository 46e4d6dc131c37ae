#pragma once

#include <QLineEdit>
#include <QStringListModel>

#include "ide/cursor.h"

class QCompleter;

namespace elsewhen::ide {

/// A field for an entity's name. It suggests those of the frame's world by name and by title.
class EntityPicker : public QLineEdit {
  Q_OBJECT

public:
  explicit EntityPicker(Cursor& cursor);

Q_SIGNALS:
  void picked(const elsewhen::EntityId& entity);
  /// Enter was pressed on an empty field.
  void emptied();

protected:
  void keyPressEvent(QKeyEvent* event) override;

private:
  void search();
  void take(const QString& typed, const QStringList& names);
  void enter();

  Cursor* cursor_;
  QStringListModel* suggestions_;
  QCompleter* completer_;
  Lane* lane_;
  bool searching_ = false;
  /// Enter was pressed on a part of a name, so the best suggestion is taken once it is known.
  bool takes_first_ = false;
};

}  // namespace elsewhen::ide
