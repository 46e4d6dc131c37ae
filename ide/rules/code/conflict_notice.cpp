#include "conflict_notice.h"

#include <utility>

#include <QPushButton>

#include "ide/text.h"

#include "files/code_folder.h"

namespace elsewhen::ide {

ConflictNotice::ConflictNotice(Cursor& cursor) : Notice("code_conflict"), cursor_(&cursor) {
  QPushButton* button = add_button("overwrite", tr("Overwrite"),
                                   tr("Write the applied code over what the file holds now"));
  connect(button, &QPushButton::clicked, this, &ConflictNotice::overwrite);
  add_closer("dismiss_conflict");
}

void ConflictNotice::write(const std::string& file, const std::optional<std::string>& base,
                           const std::string& text) {
  const auto done = [this, file, text](CodeFolder::Written written) {
    unwritten_.erase(file);
    if (written == CodeFolder::Written::other_work) {
      unwritten_[file] = text;
    } else if (written == CodeFolder::Written::not_there && cursor_->document().game_folder()) {
      Q_EMIT cursor_->said(
          tr("The game's folder has no %1, so only the match holds the change.").arg(to_qt(file)));
    }
    list_unwritten();
  };
  CodeFolder::of(cursor_->document()).write(file, base, text, this, done);
}

void ConflictNotice::forget(const CodeFiles& saved) {
  for (const auto& [file, text] : saved) {
    unwritten_.erase(file);
  }
  say({});
}

void ConflictNotice::overwrite() {
  say({});
  for (const auto& [file, text] : std::exchange(unwritten_, {})) {
    write(file, std::nullopt, text);
  }
}

void ConflictNotice::list_unwritten() {
  QStringList names;
  for (const auto& [file, text] : unwritten_) {
    names << to_qt(file);
  }
  say(names.isEmpty() ? QString()
                      : tr("Not written to the game's folder: %1 there differs from what your edit "
                           "started from. The match holds your code.")
                            .arg(names.join(", ")));
}

}  // namespace elsewhen::ide
