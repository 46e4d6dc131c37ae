#include "ide/game_folder.h"

#include <utility>

#include <QFileDialog>

#include "elsewhen/unpack.h"

#include "ide/cursor.h"
#include "ide/text.h"

namespace elsewhen::ide {
namespace {

void reporting(Document& document, const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& failure) {
    document.problems().add(problem_from(failure));
  }
}

}  // namespace

void with_game_folder(Cursor& cursor, QWidget* parent,
                      std::function<void(const std::filesystem::path&)> then) {
  Document& document = cursor.document();
  if (const std::optional<std::filesystem::path> folder = document.game_folder()) {
    reporting(document, [&] { then(*folder); });
    return;
  }
  if (!cursor.frame()) {
    return;
  }
  auto* dialog = new QFileDialog(parent, QObject::tr("Choose a new or empty folder for the game"),
                                 to_qt(document.file().parent_path()));
  dialog->setObjectName("game_folder_dialog");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::Directory);
  dialog->setOption(QFileDialog::ShowDirsOnly);
  dialog->setLabelText(QFileDialog::Accept, QObject::tr("Put the game here"));
  const auto unpack = [&cursor, game = cursor.frame()->game,
                       then = std::move(then)](const QString& chosen) {
    reporting(cursor.document(), [&] {
      const std::filesystem::path folder = to_path(chosen);
      unpack_game(game->source, folder);
      cursor.document().set_game_folder(folder);
      Q_EMIT cursor.said(QObject::tr("The game's files are now in %1.").arg(chosen));
      then(folder);
    });
  };
  QObject::connect(dialog, &QFileDialog::fileSelected, &cursor, unpack);
  dialog->open();
}

}  // namespace elsewhen::ide
