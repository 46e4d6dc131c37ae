#pragma once

#include <atomic>
#include <functional>

#include <QObject>

#include "ide/lane.h"

#include "preparation.h"

class QWidget;

namespace elsewhen::ide {

class Workspace;

/// The commands that give a window another match. Each asks what it must, prepares the match off
/// the GUI thread, and ends in opened() or among the problems. While one is being prepared, the
/// others do nothing.
class Opener : public QObject {
  Q_OBJECT

public:
  /// Its dialogs belong to the window. The problems must outlive it.
  Opener(QWidget& window, Problems& problems);
  /// Stops what is being prepared, and waits for that.
  ~Opener() override;

  /// What the window shows now, or null.
  void set_workspace(const Workspace* workspace) { workspace_ = workspace; }

  /// Such as "Importing". Empty while nothing is being prepared.
  const QString& doing() const { return doing_; }
  void stop() { stops_ = true; }

  /// Whatever prepare() takes, or an invite.
  void open(const QString& path);
  /// A match file, at the end of one of its branches.
  void open_branch(const QString& file, const QString& branch);
  void choose_file();
  void choose_folder();
  void choose_import();
  void choose_damaged_match();
  void make_game();
  void ask_to_join();

  // These need a workspace, and start from its game.

  void make_match();
  void play_for_the_record();
  void host();

Q_SIGNALS:
  void doing_changed();
  /// Never a map without a match.
  void opened(const elsewhen::ide::Opened& opened);
  /// The match on show must be closed at once, so that a host can write its file.
  void closing_wanted();

private:
  using Preparation = std::function<Opened(const std::function<bool()>& should_stop)>;

  void start(const QString& doing, Preparation preparation);
  void set_doing(const QString& doing);
  void finish(const Opened& prepared);
  void join(const QString& invite);
  /// That of the match on show, if there is one and it has one.
  std::optional<std::filesystem::path> game_folder() const;

  QWidget* window_;
  Problems* problems_;
  const Workspace* workspace_ = nullptr;
  QString doing_;
  std::atomic<bool> stops_ = false;
  Lane lane_{this};  ///< Last, so that its job ends before anything that it uses.
};

}  // namespace elsewhen::ide
