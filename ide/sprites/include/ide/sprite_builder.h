#pragma once

#include <QDialog>
#include <memory>

#include "ide/cursor.h"

namespace elsewhen::ide {

/// Builds an entity's sprite from layers of images and cells of sprite sheets. Accepting it records
/// the sprite, and any new art, at the cursor. Show it with open(); it deletes itself when done.
class SpriteBuilder : public QDialog {
  Q_OBJECT

public:
  SpriteBuilder(Cursor& cursor, EntityId entity, QWidget* parent = nullptr);
  ~SpriteBuilder() override;

  /// Adds a file as the top layer, or says in the dialog why it cannot.
  void add_image(const QString& path);

  void accept() override;

protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

private:
  class Form;

  std::unique_ptr<Form> form_;
};

}  // namespace elsewhen::ide
