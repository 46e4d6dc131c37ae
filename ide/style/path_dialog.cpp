#include "ide/path_dialog.h"

#include <QFileDialog>

namespace elsewhen::ide {
namespace {

QFileDialog* make_dialog(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
                         const std::function<void(const QString&)>& then) {
  auto* dialog = new QFileDialog(parent, title);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(mode);
  QObject::connect(dialog, &QFileDialog::fileSelected, parent, then);
  return dialog;
}

}  // namespace

void ask_for_file(QWidget* parent, const FileQuestion& question,
                  const std::function<void(const QString&)>& then) {
  QFileDialog* dialog = make_dialog(parent, question.title, QFileDialog::ExistingFile, then);
  dialog->setObjectName(question.object_name);
  if (!question.filters.isEmpty()) {
    dialog->setNameFilters(question.filters);
  }
  if (!question.folder.isEmpty()) {
    dialog->setDirectory(question.folder);
  }
  dialog->open();
}

void ask_for_folder(QWidget* parent, const QString& title,
                    const std::function<void(const QString&)>& then) {
  make_dialog(parent, title, QFileDialog::Directory, then)->open();
}

}  // namespace elsewhen::ide
