#include "code_versions.h"

#include "elsewhen/error.h"
#include "elsewhen/workbench.h"

#include "ide/text.h"

#include "conflict_notice.h"
#include "file_pane.h"
#include "files/code_folder.h"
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

CodeVersions::CodeVersions(Cursor& cursor, FilePane& files, ConflictNotice& conflict,
                           ReplayStrip& replay)
    : QObject(&files),
      cursor_(&cursor),
      folder_(&CodeFolder::of(cursor.document())),
      pane_(&files),
      conflict_(&conflict),
      replay_(&replay) {
  connect(pane_, &FilePane::rebased, folder_, &CodeFolder::follow);
  connect(folder_, &CodeFolder::saved, this, &CodeVersions::take_saved);
  connect(folder_, &CodeFolder::saved_broken, this, &CodeVersions::take_broken);
}

void CodeVersions::apply() {
  const CodeFiles files = pane_->buffers().changes();
  if (const QString lock = write_lock(*cursor_); !lock.isEmpty()) {
    Q_EMIT cursor_->said(lock);
  } else if (files.empty()) {
    Q_EMIT cursor_->said(tr("There is nothing new to apply."));
  } else {
    revise(files, Origin::typed);
  }
}

void CodeVersions::take_saved(const CodeFiles& files) {
  conflict_->forget(files);
  if (!write_lock(*cursor_).isEmpty()) {
    return;
  }
  if (folder_->is_heard_by(this)) {
    revise(files, Origin::saved_elsewhere);
  } else {
    pane_->start_afresh();
  }
}

void CodeVersions::take_broken(const CodeFiles& files, const Problem& problem) {
  FileBuffers& buffers = pane_->buffers();
  for (const auto& [file, text] : files) {
    buffers.borrow(to_qt(file), to_qt(text));
  }
  pane_->catch_up_later();
  pane_->catch_up();
  if (folder_->is_heard_by(this)) {
    cursor_->document().problems().add(problem);
  }
  if (buffers.find(problem.file) != nullptr && !buffers.has_typing()) {
    pane_->lead_to(problem);
  }
}

void CodeVersions::revise(const CodeFiles& files, Origin origin) {
  const auto revision = std::make_shared<Revision>();
  const auto adopt = [revision, files, folder = cursor_->document().game_folder()](
                         Match& match, const Moment& at, const Watch& /*watch*/) {
    return adopt_code(match, at, files, folder, *revision);
  };
  const auto conclude = [this, revision, files, origin](const Outcome& outcome) {
    const bool is_typed = origin == Origin::typed;
    if (const std::optional<Problem>& problem = revision->problem) {
      cursor_->document().problems().add(*problem);
      if (is_typed) {
        pane_->lead_to(*problem);
      }
      return;
    }
    keep_applied(files, origin);
    if (!revision->version.empty()) {
      replay_->offer(outcome, revision->version,
                     is_typed ? tr("Applied.") : tr("The game's code was saved elsewhere."));
    }
  };
  cursor_->act(tr("Loading the code"), adopt, this, conclude);
}

void CodeVersions::keep_applied(const CodeFiles& files, Origin origin) {
  for (const auto& [file, text] : files) {
    FileBuffer* buffer = pane_->buffers().find(to_qt(file));
    if (buffer != nullptr && origin == Origin::typed) {
      conflict_->write(file, buffer->base.toStdString(), text);
      buffer->base = to_qt(text);
    } else {
      pane_->buffers().borrow(to_qt(file), to_qt(text));
    }
  }
  pane_->start_afresh();
}

}  // namespace elsewhen::ide
