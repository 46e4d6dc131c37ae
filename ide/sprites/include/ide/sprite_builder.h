#pragma once

#include <memory>
#include <string>

#include <QDialog>

#include "ide/cursor.h"

class QLabel;
class QListWidget;
class QPushButton;
class QRadioButton;
class QToolButton;

namespace elsewhen::ide {

class SheetCutter;
class SpriteDraft;

/// Builds an entity's sprite from layers of images and cells of sprite sheets. Accepting it records
/// the sprite, and any new art, at the cursor. Show it with open(); it deletes itself when done.
class SpriteBuilder : public QDialog {
  Q_OBJECT

public:
  /// It starts from the entity's sprite in the cursor's frame. The cursor must outlive it. If no
  /// sprite can be recorded there, it says why and cannot be accepted.
  SpriteBuilder(Cursor& cursor, EntityId entity, QWidget* parent = nullptr);
  ~SpriteBuilder() override;

  /// Adds a file as the top layer, or says in the dialog why it cannot.
  void add_image(const QString& path);
  /// Where a part of the selected layer's picture is, in the child called `sheet`.
  QRect on_sheet(const QRect& part) const;

  void accept() override;

protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

private:
  QWidget* make_layer_side();
  QWidget* make_gallery();
  QLayout* make_footer();
  /// Why no sprite can be set. Empty if one can.
  QString obstacle() const;
  void ask_for_images();
  void add_images(const QStringList& paths);
  void add_layer(const std::string& picture);
  void move_layer(int by);
  void remove_layer();
  void list_layers(int current_row);
  void list_pictures();
  void show_current_layer();
  void say(const QString& message);
  /// The list shows the top layer first.
  SpriteLayer& layer_at(int row);
  QIcon icon_of(const SpriteLayer& layer);

  Cursor* cursor_;
  EntityId entity_;
  std::unique_ptr<SpriteDraft> draft_;
  SheetCutter* cutter_;
  QWidget* preview_;
  QLabel* message_;
  QListWidget* layers_ = nullptr;
  QListWidget* gallery_ = nullptr;
  QToolButton* raise_ = nullptr;
  QToolButton* lower_ = nullptr;
  QToolButton* remove_ = nullptr;
  QRadioButton* for_all_alike_ = nullptr;
  QPushButton* accept_ = nullptr;
};

}  // namespace elsewhen::ide
