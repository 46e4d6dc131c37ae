#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <thread>

#include "elsewhen/host.h"
#include "elsewhen/protocol.h"

#include "ide/document.h"

namespace elsewhen::ide {

/// A connection to a hosted match that has been made, with the host if that is this program's.
class Admission;

/// These two wait for the network, and so belong in a job. They throw an Error if they fail.
///
/// `own_game` is a game's folder, for a host that keeps its rules.
std::shared_ptr<Admission> join_match(const net::Invite& invite, const std::string& name,
                                      const std::optional<std::filesystem::path>& own_game,
                                      const std::function<bool()>& should_stop);
/// Hosts the file, and joins it in that seat, or else as a spectator.
std::shared_ptr<Admission> host_match(const std::filesystem::path& file,
                                      const net::HostSettings& settings,
                                      const std::optional<EntityId>& seat, const std::string& name,
                                      const std::function<bool()>& should_stop);

/// The file for the Document of a Visit.
const std::filesystem::path& copy_of(const Admission& admission);

/// What makes a document a guest's: it keeps the copy growing, and sends their moves to the host.
/// It ends with the document, and so does a host that came with it.
class Visit : public QObject {
  Q_OBJECT

public:
  Visit(Document& document, std::shared_ptr<Admission> admission);
  ~Visit() override;

  /// Null unless the document is a guest's.
  static Visit* of(const Document& document);

  /// None for a spectator.
  const std::optional<EntityId>& seat() const { return welcome_.player; }
  const std::string& game() const { return welcome_.game; }
  /// None unless this program is the host.
  const std::optional<net::Invitations>& invitations() const { return invitations_; }

  /// As of the document's tip.
  const net::Status& status() const { return status_; }
  /// By now, where that seat's clock is running.
  std::optional<double> seconds_left(const net::Status::Seat& seat) const;
  bool is_connected() const { return is_connected_; }
  /// Whether the host waits for this guest's move, and none is on its way.
  bool may_move() const { return status_.number && is_connected_ && !is_moving_; }
  /// Why the visit has broken off. Empty if it has not.
  const QString& trouble() const { return trouble_; }
  /// Once the match has finished, and all of it is here to be opened.
  const std::optional<std::filesystem::path>& whole_match() const { return whole_match_; }

  void play(const std::string& notation);

Q_SIGNALS:
  void changed();
  /// may_move() has changed, or who is deciding.
  void turn_changed();
  /// A line of plain text for the status bar.
  void said(const QString& text);

private:
  // These three run on the visit's thread.
  void attend();
  void report(bool has_moved);
  void finish();

  Document* document_;
  std::shared_ptr<Admission> admission_;
  net::Welcome welcome_;
  std::optional<net::Invitations> invitations_;
  net::Status status_;
  std::chrono::steady_clock::time_point status_came_ = std::chrono::steady_clock::now();
  bool is_connected_ = true;
  bool is_moving_ = false;
  QString trouble_;
  std::optional<std::filesystem::path> whole_match_;
  Lane* news_;
  std::thread thread_;
};

}  // namespace elsewhen::ide
