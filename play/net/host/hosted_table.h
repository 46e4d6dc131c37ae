#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "elsewhen/error.h"
#include "elsewhen/host.h"

#include "bot_thread.h"
#include "host_keys.h"
#include "hosted_match.h"
#include "seat_keeper.h"

namespace elsewhen::net {

/// The seats around a hosted match, and all that happens there without a guest's asking: clocks
/// run out, empty seats go to bots, and bots move.
class HostedTable {
public:
  /// All that it refers to must outlive it. `wake` is called on another thread when a bot has a
  /// move.
  HostedTable(const std::filesystem::path& file, HostedMatch& match, Lineup lineup,
              const HostKeys& keys, const Hosting& hosting, std::function<void()> wake);

  /// The first name that a seat gets is its for good, so that nobody sheds a loss.
  void arrive(const EntityId& player, const std::string& name);
  void leave(const EntityId& player);

  /// Returns why the move was not made, if it was not.
  std::optional<Refusal> play(const EntityId& player, const std::string& notation);
  /// What to tell a player whose request threw that. Throws it on if it is the host's trouble.
  Refusal refusal_for(const Error& error, const EntityId& player) const;

  /// Does the next thing that is due. Returns whether there was one.
  bool attend();
  /// Whether any Status has changed since this was last asked.
  bool take_news() { return std::exchange(has_news_, false); }
  /// Its `seen` is left to the caller.
  Status status_for(const EntityId& viewer) const;

  /// Makes the lineup final.
  void close();

private:
  /// The move that a bot has been asked for.
  struct Thought {
    EntityId player;
    std::int64_t number = 0;
  };

  void settle();
  bool hand_over_seats();
  bool enforce_clocks();
  bool take_bots_move();
  void start_a_bot();
  /// None while an adaptive bot waits to learn whom it faces.
  std::optional<BotBench::Bot> bot_for(const EntityId& player);
  std::string adapted() const;
  bool is_due(const Thought& thought) const;
  /// For a player who cannot be asked again. If the move fails, they forfeit.
  void force(const EntityId& player, const std::function<std::string()>& move);
  void tell(const std::string& line) const;

  HostedMatch* match_;
  Lineup lineup_;
  const HostKeys* keys_;
  const Hosting* hosting_;
  SeatKeeper seats_;
  bool has_news_ = false;
  std::map<EntityId, Turn> timed_out_in_;
  std::map<EntityId, std::string> stand_ins_;
  Thought thought_;
  BotThread bots_;
};

}  // namespace elsewhen::net
