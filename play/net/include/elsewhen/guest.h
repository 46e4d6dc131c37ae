#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "elsewhen/error.h"
#include "elsewhen/protocol.h"
#include "elsewhen/wire.h"

namespace elsewhen::net {

/// A player or a spectator at a hosted match. It keeps what they see in step with the host: it
/// connects again when it is cut off, and fetches the state again when a hash does not match.
///
/// Any call that waits throws an Error if the host turns the guest away or stays out of reach, or
/// of kind `stopped` when told to stop. One thread at a time may use it, but any may wake() it.
class Guest {
public:
  struct Plan {
    Invite invite{};
    std::string name{};  ///< For the match's lineup. May be empty.
    /// For how long to try again once the connection is lost.
    std::chrono::seconds patience{120};
    std::function<bool()> should_stop{};
    /// Takes a line about the connection.
    std::function<void(std::string_view line)> tell{};
  };

  /// Returns once it has the match so far.
  explicit Guest(Plan plan);
  Guest(const Guest&) = delete;
  Guest& operator=(const Guest&) = delete;
  /// Tells the host not to wait for it.
  ~Guest();

  /// The game and the seat, as the host named them.
  const Welcome& welcome() const { return welcome_; }
  /// It follows on the moves that take_moves() has given or has waiting.
  const Status& status() const { return status_; }
  /// When the status came. The seconds on its clocks count down from then.
  std::chrono::steady_clock::time_point status_came() const { return status_came_; }
  /// All that the guest sees. It may be ahead of the status.
  const World& world() const { return world_; }
  bool is_connected() const { return is_welcome_; }
  /// How often it has had to fetch the state again.
  std::size_t repairs() const { return repairs_; }

  /// Returns true once there is a status that no call of this has reported, or the connection has
  /// come or gone. Returns false after that time, or at a wake().
  bool wait(std::chrono::milliseconds patience);
  /// Ends a wait() early.
  void wake();
  /// The moves that have come since the last call, oldest first.
  std::vector<SeenMove> take_moves() { return std::exchange(moves_, {}); }

  /// Returns why the move was not made, if it was not. However often the connection is cut on the
  /// way, it is made once at most. `number` is that of the status which the move answers.
  std::optional<Refusal> play(std::int64_t number, const std::string& move);
  /// Any other request. The reply is of the request's type, or a Refusal.
  Notice ask(const Request& request);
  /// Once the match has finished. It takes the place of any file there, and only when it is whole.
  void download(const std::filesystem::path& file);

private:
  using Instant = std::chrono::steady_clock::time_point;

  /// Returns whether anything happened.
  bool listen(std::chrono::milliseconds patience);
  std::optional<Notice> read(const WireEvent& event) const;
  void reconnect_if_due();
  void lose_connection(const std::string& why);
  void send(const Request& request);
  void take(Notice notice);
  void take_effects(Effects effects);
  void take_state(const State& state);
  void take_refusal(const Refusal& refusal);
  void accept_status();
  std::string fetch_file();
  Error trouble(const std::string& cause, std::string advice = "") const;

  Plan plan_;
  Wire wire_;

  // The connection.
  std::optional<LinkId> link_;
  bool is_welcome_ = false;
  bool has_been_welcome_ = false;
  Instant lost_at_ = std::chrono::steady_clock::now();
  Instant next_try_ = lost_at_;
  std::string why_lost_;

  // The match.
  Welcome welcome_;
  Status status_;
  Instant status_came_{};
  World world_;
  std::size_t seen_ = 0;
  bool has_news_ = false;
  std::vector<SeenMove> moves_;
  /// These wait for the status that ends their run, and for the state if a hash did not match.
  std::vector<SeenMove> unconfirmed_;
  std::optional<Status> unconfirmed_status_;
  bool needs_state_ = false;
  std::size_t repairs_ = 0;

  // The request that is under way.
  std::optional<Notice> reply_;
  bool is_asking_ = false;
  bool was_asked_again_ = false;

  std::atomic<bool> is_woken_ = false;
};

}  // namespace elsewhen::net
