#include "code_folder.h"

#include <utility>

#include "elsewhen/error.h"
#include "elsewhen/file_inside.h"
#include "elsewhen/text_file.h"

#include "ide/game_host.h"
#include "ide/text.h"

namespace elsewhen::ide {

namespace fs = std::filesystem;

struct CodeFolder::Disk {
  fs::path folder;
  /// Each watched file as it was last read or written. None if it was missing.
  std::map<std::string, std::optional<std::string>> seen{};
  /// Why the code did not load when it was last tried, if it did not.
  std::string failure{};

  void take_in(const std::string& file) {
    if (!seen.contains(file)) {
      seen[file] = read_game_file(folder, file);
    }
  }

  /// Reads them all again.
  CodeFiles changes() {
    CodeFiles changed;
    for (auto& [file, text] : seen) {
      if (std::optional<std::string> now = read_game_file(folder, file); now && now != text) {
        changed[file] = *now;
        text = std::move(now);
      }
    }
    return changed;
  }
};

CodeFolder& CodeFolder::of(Document& document) {
  auto* known = document.findChild<CodeFolder*>();
  return known != nullptr ? *known : *new CodeFolder(document);
}

CodeFolder::CodeFolder(Document& document) : QObject(&document), document_(&document) {
  // An editor may take several steps to save, so the files must lie still for a moment.
  quiet_.setSingleShot(true);
  quiet_.setInterval(std::chrono::milliseconds(150));
  connect(&watcher_, &QFileSystemWatcher::fileChanged, &quiet_, qOverload<>(&QTimer::start));
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
    // Other files may come and go there without end.
    if (!quiet_.isActive()) {
      quiet_.start();
    }
  });
  connect(&quiet_, &QTimer::timeout, this, &CodeFolder::look);

  const auto take_folder = [this] {
    if (const QStringList old = watcher_.files() + watcher_.directories(); !old.isEmpty()) {
      watcher_.removePaths(old);
    }
    const std::optional<fs::path>& folder = document_->game_folder();
    disk_ = folder ? std::make_shared<Disk>(Disk{*folder}) : nullptr;
    watch({});
  };
  connect(&document, &Document::game_folder_changed, this, take_folder);
  take_folder();
}

CodeFolder::~CodeFolder() {
  closing_ = true;
}

Lane::Failure CodeFolder::reporter() {
  return
      [this](const std::exception& failure) { document_->problems().add(problem_from(failure)); };
}

bool CodeFolder::is_heard_by(QObject* listener) {
  if (!listener_) {
    listener_ = listener;
  }
  return listener_ == listener;
}

void CodeFolder::follow(const RuleSource& source) {
  entry_ = source.entry;
  std::set<std::string> files;
  for (const auto& [file, text] : source.files) {
    if (is_editable(source, file) && !files_.contains(file)) {
      files.insert(file);
    }
  }
  if (!files.empty()) {
    watch(files);
  }
}

void CodeFolder::watch(const std::set<std::string>& files) {
  files_.insert(files.begin(), files.end());
  if (!disk_) {
    return;
  }
  // A file that was saved by renaming another is no longer watched.
  const QStringList watched = watcher_.files() + watcher_.directories();
  for (const std::string& file : files_) {
    if (const std::optional<fs::path> path = file_inside(disk_->folder, file)) {
      for (const QString& each : {to_qt(*path), to_qt(path->parent_path())}) {
        if (!watched.contains(each)) {
          watcher_.addPath(each);
        }
      }
    }
  }
  lane_.post(
      this,
      [disk = disk_, all = files_] {
        for (const std::string& file : all) {
          disk->take_in(file);
        }
        return Lane::Sequel();
      },
      reporter());
}

void CodeFolder::look() {
  if (!disk_ || entry_.empty()) {
    return;
  }
  watch({});
  lane_.post(
      this, [this, disk = disk_, entry = entry_] { return load_changes(*disk, entry); },
      reporter());
}

Lane::Sequel CodeFolder::load_changes(Disk& disk, const std::string& entry) {
  CodeFiles changed = disk.changes();
  // After a failure, any new file may be the one that was lacking.
  if (changed.empty() && disk.failure.empty()) {
    return {};
  }
  try {
    const GameHost host = game_host([this] { return closing_.load(); });
    const RuleSource source = load_code(require_file_inside(disk.folder, entry), host)->source();
    disk.failure.clear();
    CodeFiles own = source.files;
    std::erase_if(own, [&disk](const auto& file) { return !file_inside(disk.folder, file.first); });
    disk.seen.insert(own.begin(), own.end());
    return [this, source, own] {
      follow(source);
      Q_EMIT saved(own);
    };
  } catch (const Error& error) {
    const bool is_known = std::exchange(disk.failure, error.what()) == error.what();
    if (is_known && changed.empty()) {
      return {};
    }
    const Problem problem = problem_from(error);
    const std::string culprit = problem.file.toStdString();
    if (const std::optional<std::string> text = read_game_file(disk.folder, culprit)) {
      changed[culprit] = *text;
      disk.seen[culprit] = text;
    }
    return [this, changed, problem, culprit] {
      watch({culprit});
      Q_EMIT saved_broken(changed, problem);
    };
  }
}

void CodeFolder::write(const std::string& file, const std::optional<std::string>& base,
                       const std::string& text, QObject* context,
                       std::function<void(Written)> done) {
  const auto attempt = [disk = disk_, file, base, text] {
    const std::optional<std::string> now = disk ? read_game_file(disk->folder, file) : std::nullopt;
    if (!now) {
      return Written::not_there;
    }
    if (*now != text) {
      if (base && now != base) {
        return Written::other_work;
      }
      rewrite_game_file(file_inside(disk->folder, file).value(), text);
    }
    disk->seen[file] = decode_text(text);
    disk->failure.clear();
    return Written::yes;
  };
  lane_.post(
      context,
      [attempt, done = std::move(done)]() -> Lane::Sequel {
        return [done, written = attempt()] { done(written); };
      },
      reporter());
}

}  // namespace elsewhen::ide
