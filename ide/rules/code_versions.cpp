#include "elsewhen/error.h"
#include "elsewhen/workbench.h"

#include "ide/code_panel.h"
#include "ide/text.h"

#include "code_editor.h"
#include "code_folder.h"
#include "replay_strip.h"
#include "write_lock.h"

namespace elsewhen::ide {
namespace {

/// What came of new code: a version, unless it changed nothing or failed.
struct Revision {
  std::string version;
  std::optional<Problem> problem;
};

Outcome adopt_code(Match& match, const Moment& at, CodeFiles files,
                   const std::optional<std::filesystem::path>& folder, Revision& revision) {
  try {
    if (folder) {
      add_required_modules(files, match.rules_at(at)->source(), *folder);
    }
    const std::shared_ptr<const Rulebook> rules = revise_rules(match, at, files);
    const Outcome outcome = adopt_version(match, at, rules);
    if (outcome.end != outcome.start) {
      revision.version = rules->version();
      return outcome;
    }
  } catch (const Error& failure) {
    if (failure.kind() == ErrorKind::stopped) {
      throw;
    }
    revision.problem = problem_from(failure);
  }
  return {.start = at, .end = at};
}

}  // namespace

void CodePanel::apply() {
  const Files files = sheets_->changes();
  if (const QString lock = write_lock(*cursor_); !lock.isEmpty()) {
    Q_EMIT cursor_->said(lock);
  } else if (files.empty()) {
    Q_EMIT cursor_->said(tr("There is nothing new to apply."));
  } else {
    revise(files, true);
  }
}

void CodePanel::revert() {
  if (Sheet* sheet = sheets_->find(editor_->file())) {
    sheet->base = sheet->in_rules.value_or(sheet->base);
    error_.reset();
    editor_->replace_text(sheet->base);
    open(editor_->file());
  }
}

void CodePanel::take_saved(const Files& files) {
  for (const auto& [file, text] : files) {
    unwritten_.erase(file);
  }
  conflict_->say({});
  if (!write_lock(*cursor_).isEmpty()) {
    return;
  }
  if (folder_->is_heard_by(this)) {
    revise(files, false);
  } else {
    forget_version();
  }
}

void CodePanel::take_spoilt(const Files& files, const Problem& problem) {
  for (const auto& [file, text] : files) {
    sheets_->borrow(to_qt(file), to_qt(text));
  }
  is_editor_behind_ = true;
  catch_up();
  if (folder_->is_heard_by(this)) {
    cursor_->document().problems().add(problem);
  }
  const Sheet* sheet = sheets_->find(problem.file);
  if (sheet != nullptr && !sheets_->has_typing()) {
    lead_to(problem);
  }
}

void CodePanel::revise(const Files& files, bool is_typed) {
  const auto revision = std::make_shared<Revision>();
  cursor_->act(
      tr("Loading the code"),
      [revision, files, folder = cursor_->document().game_folder()](Match& match, const Moment& at,
                                                                    const Watch& /*watch*/) {
        return adopt_code(match, at, files, folder, *revision);
      },
      this,
      [this, revision, files, is_typed](const Outcome& outcome) {
        if (revision->problem) {
          cursor_->document().problems().add(*revision->problem);
          if (is_typed) {
            lead_to(*revision->problem);
          }
          return;
        }
        keep_applied(files, is_typed);
        if (!revision->version.empty()) {
          strip_->offer(outcome, revision->version,
                        is_typed ? tr("Applied.") : tr("The game's code was saved elsewhere."));
        }
      });
}

void CodePanel::keep_applied(const Files& files, bool is_typed) {
  for (const auto& [file, text] : files) {
    Sheet* sheet = sheets_->find(to_qt(file));
    if (sheet != nullptr && is_typed) {
      write_to_folder(file, sheet->base.toStdString(), text);
      sheet->base = to_qt(text);
    } else {
      sheets_->borrow(to_qt(file), to_qt(text));
    }
  }
  forget_version();
}

void CodePanel::forget_version() {
  game_ = nullptr;
  error_.reset();
  // Until the frame with the new version has come, the old one would only flash by.
  if (cursor_->frame()->moment == cursor_->moment()) {
    follow_frame();
  }
}

void CodePanel::write_to_folder(const std::string& file, const std::optional<std::string>& base,
                                const std::string& text) {
  folder_->write(file, base, text, this, [this, file, text](CodeFolder::Written written) {
    unwritten_.erase(file);
    if (written == CodeFolder::Written::other_work) {
      unwritten_[file] = text;
    } else if (written == CodeFolder::Written::not_there && cursor_->document().game_folder()) {
      Q_EMIT cursor_->said(
          tr("The game's folder has no %1, so only the match holds the change.").arg(to_qt(file)));
    }
    QStringList names;
    for (const auto& entry : unwritten_) {
      names << to_qt(entry.first);
    }
    conflict_->say(names.isEmpty()
                       ? QString()
                       : tr("Not written to the game's folder: %1 there differs from what your "
                            "edit started from. The match holds your code.")
                             .arg(names.join(", ")));
  });
}

void CodePanel::mark(const Problem& problem) {
  error_ = problem;
  is_editor_behind_ = true;
  if (isVisible()) {
    catch_up();
  }
}

void CodePanel::lead_to(const Problem& problem) {
  mark(problem);
  if (sheets_->find(problem.file) != nullptr) {
    show_line(problem.file, problem.line);
  }
}

}  // namespace elsewhen::ide
