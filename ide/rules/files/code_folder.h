#pragma once

#include <atomic>
#include <set>

#include <QFileSystemWatcher>
#include <QPointer>
#include <QTimer>

#include "ide/document.h"

#include "game_files.h"

namespace elsewhen::ide {

/// A game's Lua and data files: it writes them, and hears when another program does. All the
/// windows of a document share one, so that a save makes one version and their own writes none.
class CodeFolder : public QObject {
  Q_OBJECT

public:
  enum class Written : std::uint8_t {
    yes,
    not_there,   ///< The game has no folder, or the file is not one of its own.
    other_work,  ///< It does not hold `base` any more, and is left as it is.
  };

  /// It lives as long as the document.
  static CodeFolder& of(Document& document);
  explicit CodeFolder(Document& document);
  ~CodeFolder() override;

  /// Watches this version's files too, from what they hold now.
  void follow(const RuleSource& source);

  /// Writes a file if it still holds `base`, or without one whatever it holds.
  void write(const std::string& file, const std::optional<std::string>& base,
             const std::string& text, QObject* context, std::function<void(Written)> done);

  /// Whether that listener is the one to act on a save. The first to ask is, while it lives.
  bool is_heard_by(QObject* listener);

Q_SIGNALS:
  /// All the code in the folder, which loads.
  void saved(const elsewhen::ide::CodeFiles& files);
  /// The files that changed, with which the game does not load.
  void saved_broken(const elsewhen::ide::CodeFiles& files, const elsewhen::ide::Problem& problem);

private:
  struct Disk;

  void watch(const std::set<std::string>& files);
  void look();
  /// A job of the lane.
  Lane::Sequel load_changes(Disk& disk, const std::string& entry);
  Lane::Failure reporter();

  Document* document_;
  std::string entry_;
  std::set<std::string> files_;
  QFileSystemWatcher watcher_;
  QTimer quiet_;
  QPointer<QObject> listener_;
  /// Only the lane's jobs use what it holds. There is a new one for each folder.
  std::shared_ptr<Disk> disk_;
  std::atomic<bool> closing_ = false;
  Lane lane_{this};
};

}  // namespace elsewhen::ide
