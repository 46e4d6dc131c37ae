#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ide/cursor.h"

namespace elsewhen::ide {

/// Who plays in one window: a person, or a bot. A bot thinks on a thread of its own, and moves by
/// itself only while the cursor is at the tip of its branch.
class Seats : public QObject {
  Q_OBJECT

public:
  /// Names for player_named(), by player. An empty one is a person.
  using Choices = std::map<EntityId, std::string>;

  explicit Seats(Cursor& cursor);
  /// Interrupts a bot that is thinking.
  ~Seats() override;

  /// The bot that was chosen, or else the one that the lineup or the player's stat `bot` names.
  /// Empty for a person.
  std::string bot_of(const EntityId& player) const;
  /// The players at the cursor who have no bot, in seat order.
  std::vector<EntityId> people() const;
  bool has_bots() const { return people().size() < players_.size(); }

  /// A name that is no bot's goes to the problems, and leaves the seat to a person.
  void seat(const EntityId& player, const std::string& bot);
  const Choices& choices() const { return chosen_; }
  void set_choices(const Choices& choices);

  /// A failure pauses the bots too. Meanwhile a person may move for them.
  bool is_paused() const { return is_paused_; }
  void set_paused(bool paused);
  /// The least time that a bot takes over a move, so that people can follow it.
  void set_pace(std::chrono::milliseconds pace) { pace_ = pace; }

  /// Whether a bot makes that player's moves from the cursor's moment.
  bool moves_for(const EntityId& player) const;
  const std::optional<EntityId>& thinker() const { return thinker_; }

Q_SIGNALS:
  void reseated();
  void paused_changed();
  void thinker_changed();

private:
  class Bench;

  void take_frame();
  void take_defaults(const Choices& defaults);
  void follow_cursor();
  void interrupt();
  void consider();
  void make_bench();
  void think(const EntityId& player);
  void make_move(const Moment& at, const EntityId& player, const std::string& notation);
  void fail(const std::exception& failure, const Moment& at);
  void set_thinker(const std::optional<EntityId>& player);

  Cursor* cursor_;
  std::vector<EntityId> players_;
  Choices lineup_;
  Choices defaults_;
  Choices chosen_;
  bool is_paused_ = false;
  bool has_bench_ = false;
  std::chrono::milliseconds pace_{350};
  std::optional<EntityId> thinker_;
  /// The tip of the cursor's branch, as it was when the cursor came to that branch.
  Moment tip_on_arrival_{};
  /// A thought goes on for as long as this is what it was when the thought was asked for.
  std::atomic<std::uint64_t> request_ = 0;
  std::unique_ptr<Bench> bench_;  ///< The lane's alone.
  std::unique_ptr<Lane> lane_;
};

}  // namespace elsewhen::ide
