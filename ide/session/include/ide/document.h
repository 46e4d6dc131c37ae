#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include <QObject>
#include <QString>

#include "elsewhen/lineup.h"
#include "elsewhen/match.h"

#include "ide/lane.h"
#include "ide/problems.h"

namespace elsewhen::ide {

/// An open match file, shared by all the windows that show it. It is used from the GUI thread only,
/// and never runs a card or loads a world there: that is done by jobs, on threads of their own.
class Document : public QObject {
  Q_OBJECT

public:
  /// Opens the file for writing, or else for reading, and then follows whoever writes it. Throws
  /// an Error if it is no match file. `game_folder` is where the game's own files are, if known.
  Document(const std::filesystem::path& file, std::shared_ptr<Problems> problems,
           std::optional<std::filesystem::path> game_folder = std::nullopt);
  /// Stops a long run at a whole turn, and waits for the writes that were asked for.
  ~Document() override;

  const std::filesystem::path& file() const { return file_; }
  const std::optional<std::filesystem::path>& game_folder() const { return game_folder_; }
  void set_game_folder(const std::filesystem::path& folder);
  Problems& problems() const { return *problems_; }

  bool is_read_only() const { return !writer_; }
  /// Why it is read-only, as a sentence.
  const QString& read_only_reason() const { return read_only_reason_; }

  /// Takes in at once what another writer has committed.
  void look_again();

  // Quick reads, as of the last history_changed(). None throws: damage goes to problems().

  /// In the order they were made, so branch n is at index n - 1. Never empty.
  const std::vector<Branch>& branches() const { return branches_; }
  const Branch& branch(BranchId id) const;
  const std::vector<BranchId>& children(BranchId id) const;
  /// Empty if the branch has no such turn.
  std::vector<Move> moves(BranchId branch, Turn turn) const;
  /// The turn is clamped to those that the branch has.
  Moment end_of_turn(BranchId branch, Turn turn) const;
  /// The same moment under the branch that recorded it.
  Moment as_recorded(const Moment& moment) const;
  /// The notes that lie on this very branch, by time, without sealed moves. Valid until
  /// notes_changed().
  const std::vector<Note>& notes_on(BranchId branch) const;
  /// The notes on just this moment.
  std::vector<Note> notes_at(const Moment& moment) const;
  /// Without entrants if the match has none stored.
  Lineup lineup() const;
  QString name(const Moment& moment) const;
  /// Reads `main@12.5`. Throws an Error that says what exists.
  Moment find(const QString& moment) const;

  // Jobs. A job runs on another thread, so it must capture by value and touch no widget. It
  // returns its sequel, which runs on the GUI thread unless `context` has gone. A job that throws
  // goes to `failed`, or else to problems().

  using Sequel = Lane::Sequel;

  /// Runs on a match that is open for reading, while a write may be going on. A job that has not
  /// begun is dropped when the same context posts another with the same `topic`, if it has one.
  void read(QObject* context, const QString& topic, std::function<Sequel(Match&)> job,
            Lane::Failure failed = {});

  /// Runs on the match that is open for writing; the quick reads show its work by the time of its
  /// sequel. `doing` is what the window says meanwhile, such as "Running". Hand the watch to long
  /// work, so that it shows progress and can be stopped. On a read-only file it fails at once.
  void write(QObject* context, const QString& doing,
             std::function<Sequel(Match&, const Watch&)> job, Lane::Failure failed = {});

  /// Ends the jobs that are running, at a whole turn.
  void stop();
  /// What the running write is doing. Empty if there is none.
  QString doing() const { return doing_.empty() ? QString() : doing_.front(); }
  bool is_reading() const { return !reading_->is_idle(); }

  void add_note(const Note& note);
  void rewrite_note(NoteId id, const QString& text);
  void remove_note(NoteId id);
  void relabel(BranchId branch, const BranchLabel& label);

Q_SIGNALS:
  /// Branches were added, grew or were relabelled, here or by another process.
  void history_changed();
  void notes_changed();
  /// A long write has committed all up to that moment.
  void progressed(const elsewhen::Moment& reached);
  /// doing() or is_reading() has changed.
  void activity_changed();
  /// A line from a card's `print`.
  void printed(const QString& line);
  void game_folder_changed();

private:
  GameHost host_for(const std::atomic<bool>& stop, bool prints);
  Lane::Failure or_report(Lane::Failure failed);
  void write_note(std::function<void(Match&)> change);
  void refresh();
  void follow_other_writer();

  std::filesystem::path file_;
  std::optional<std::filesystem::path> game_folder_;
  std::shared_ptr<Problems> problems_;
  QString read_only_reason_;
  std::atomic<bool> stop_writing_ = false;
  std::atomic<bool> stop_reading_ = false;

  // The writer closes last, when it can fold its log back into the file.
  std::optional<Match> writer_;
  std::optional<Match> reader_;
  std::unique_ptr<History> quick_;

  std::vector<Branch> branches_;
  std::vector<std::vector<BranchId>> children_;
  mutable std::map<BranchId, std::vector<Note>> notes_;
  std::vector<QString> doing_;
  std::map<std::pair<const QObject*, QString>, std::shared_ptr<std::atomic<bool>>> outdated_;
  QString file_stamp_;

  std::unique_ptr<Lane> reading_;
  std::unique_ptr<Lane> writing_;
};

}  // namespace elsewhen::ide
