#pragma once

#include <functional>

#include <QStringList>

class QWidget;

/// Dialogs that ask for a path which exists. They return at once, belong to `parent`, and delete
/// themselves when they close. `then` is dropped if the user cancels.

namespace elsewhen::ide {

struct FileQuestion {
  QString title;
  QStringList filters{};  ///< Without any, it lists all files.
  QString folder{};       ///< Where to start, if not in the last one.
  QString object_name{};
};

void ask_for_file(QWidget* parent, const FileQuestion& question,
                  const std::function<void(const QString&)>& then);

void ask_for_folder(QWidget* parent, const QString& title,
                    const std::function<void(const QString&)>& then);

}  // namespace elsewhen::ide
