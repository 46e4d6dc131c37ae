#include "branch_check.h"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/stats.h"
#include "elsewhen/steps.h"

#include "reenactment.h"

namespace elsewhen {
namespace {

/// What is wrong in a turn, and at which tick.
struct Fault {
  Tick tick;
  std::string what;
};

std::string describe(const Change& change) {
  return fmt::format("{}.{} going from {} to {}", change.entity.view(), change.key.view(),
                     to_string(change.old_value), to_string(change.new_value));
}

template <typename Record>
std::size_t count_alike(const std::vector<Record>& stored, const std::vector<Record>& replayed) {
  return static_cast<std::size_t>(std::ranges::mismatch(stored, replayed).in1 - stored.begin());
}

std::optional<Fault> first_difference(const TurnRecord& stored, const TurnRecord& replayed) {
  if (stored == replayed) {
    return std::nullopt;
  }
  if (stored.turn != replayed.turn) {
    return Fault{Tick(0),
                 fmt::format("playing its moves again ends in turn {}", replayed.turn.number)};
  }
  if (stored.changes != replayed.changes) {
    const std::size_t at = count_alike(stored.changes, replayed.changes);
    const auto side = [at](const TurnRecord& record) {
      return at < record.changes.size()
                 ? fmt::format("{} in effect {}", describe(record.changes[at]),
                               record.changes[at].effect)
                 : "no further change";
    };
    return Fault{std::min(Tick(static_cast<std::int64_t>(at) + 1), stored.last_tick()),
                 fmt::format("the file has {}, but playing it again gives {}", side(stored),
                             side(replayed))};
  }
  if (stored.effects != replayed.effects) {
    const std::size_t effect = count_alike(stored.effects, replayed.effects) + 1;
    const auto change = std::ranges::lower_bound(stored.changes, effect, {}, &Change::effect);
    return Fault{
        std::min(Tick(change - stored.changes.begin() + 1), stored.last_tick()),
        fmt::format("effect {} has another rule, card, subject or cause when it is played again",
                    effect)};
  }
  const std::size_t at =
      std::min(count_alike(stored.moves, replayed.moves), stored.moves.size() - 1);
  const bool hash_differs =
      at < replayed.moves.size() && stored.moves[at].hash != replayed.moves[at].hash;
  return Fault{stored.moves[at].last_tick,
               fmt::format("move {} has another {} when it is played again", at + 1,
                           hash_differs ? "hash" : "player, notation, choice or end")};
}

/// For want of the rules: that each change starts from the value before it, and each hash is right.
std::optional<Fault> apply_records(World& world, const TurnRecord& stored,
                                   std::size_t known_moves) {
  Tick tick = known_moves > 0 ? stored.moves[known_moves - 1].last_tick : Tick(0);
  for (const Move& move : std::span(stored.moves).subspan(known_moves)) {
    while (tick < move.last_tick) {
      tick = tick.next();
      const Change& change = stored.change_at(tick);
      if (const Value old = world.put(change.entity, change.key, change.new_value);
          old != change.old_value) {
        return Fault{
            tick, fmt::format("the file has {}, but it was {}", describe(change), to_string(old))};
      }
    }
    if (world.hash() != move.hash) {
      return Fault{tick, "the stored stats do not match the stored hash"};
    }
  }
  return std::nullopt;
}

class BranchCheck {
public:
  BranchCheck(Match& match, const Branch& branch, Checked& checked)
      : match_(&match), history_(&match.history()), branch_(&branch), checked_(&checked) {}

  std::optional<Flaw> run(Turn first, const AfterTurn& after_turn) {
    reached_ = std::max(branch_->fork ? branch_->fork->time() : Time{}, Time{first, Tick(0)});
    std::optional<Fault> fault;
    try {
      fault = play(after_turn);
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::stopped) {
        throw;
      }
      fault = Fault{reached_.tick, error.what()};
    }
    if (!fault) {
      return std::nullopt;
    }
    return Flaw{fault->what, Moment{branch_->id, reached_.turn, fault->tick}};
  }

private:
  /// What the branch inherits of the turn it forks in, as its parent's records have it.
  std::optional<TurnRecord> inherited(const ForkPoint& fork, const World& world) const {
    TurnRecord record = cut_before_step(history_->turn(fork.parent, fork.turn), fork.tick);
    if (fork.moves > record.moves.size() || fork.moves == 0) {
      return std::nullopt;
    }
    record.moves.resize(fork.moves);
    Move& last = record.moves.back();
    last.hash = world.hash();
    const ForkPoint expected{fork.parent,      fork.turn, last.last_tick, fork.moves,
                             last.last_effect, last.hash, last.turn_over};
    return expected == fork ? std::optional(std::move(record)) : std::nullopt;
  }

  std::optional<Fault> play(const AfterTurn& after_turn) {
    World world;
    TurnRecord start;
    std::size_t known_moves = 0;
    if (reached_.turn > first_turn_of(*branch_)) {
      start = history_->turn(branch_->id, reached_.turn.previous());
      world = match_->world_at({branch_->id, start.turn, start.last_tick()});
    } else if (const std::optional<ForkPoint>& fork = branch_->fork) {
      world = match_->world_at({fork->parent, fork->turn, fork->tick});
      std::optional<TurnRecord> record = inherited(*fork, world);
      if (!record) {
        return Fault{fork->tick, "the fork point does not agree with the parent's records"};
      }
      start = std::move(*record);
      known_moves = start.moves.size();
    }
    Journal journal(world, std::move(start));
    Sitting sitting(match_->shelf(), journal, [this] { return branch_->id; });
    bool playable = true;

    for (Turn turn = reached_.turn; turn <= branch_->tip.turn; turn = turn.next()) {
      reached_ = std::max(reached_, Time{turn, Tick(0)});
      const TurnRecord stored = history_->tallied_turn(branch_->id, turn, checked_->tally);
      if (playable && !can_play(world, stored, known_moves)) {
        playable = false;
        ++checked_->unplayed_branches;
      }
      if (auto fault = playable ? play_turn(sitting, stored, known_moves)
                                : apply_records(world, stored, known_moves)) {
        return fault;
      }
      known_moves = 0;
      if (!after_turn(stored, world)) {
        break;
      }
    }
    return std::nullopt;
  }

  /// Whether this program has the cards for every version of the rules that the turn is under.
  bool can_play(const World& world, const TurnRecord& stored, std::size_t known_moves) const {
    const RuleShelf& shelf = match_->shelf();
    if (world.exists(world_entity) && !shelf.can_play(rules_version(world))) {
      return false;
    }
    const auto own = std::span(stored.moves).subspan(known_moves);
    const auto can_change_rules = [](const Move& move) {
      return move.kind == MoveKind::setup || move.kind == MoveKind::edit;
    };
    return std::ranges::none_of(own, can_change_rules) ||
           std::ranges::none_of(stored.changes, [&shelf](const Change& change) {
             return change.entity == world_entity && change.key == keys::rules &&
                    !shelf.can_play(to_label(change.new_value));
           });
  }

  std::optional<Fault> play_turn(Sitting& sitting, const TurnRecord& stored, std::size_t index) {
    if (stored.turn == Turn(0) && index == 0) {
      const SetupInputs inputs(stored.moves.at(index++));
      sitting.set_up(match_->shelf().get(inputs.rules), inputs.seed, inputs.options);
    }
    Reenactment reenactment(sitting);
    for (; index < stored.moves.size(); ++index) {
      reached_.tick = index > 0 ? stored.moves[index - 1].last_tick : Tick(0);
      if (const std::optional<std::string> refusal = reenactment.follow(stored, index)) {
        return Fault{std::min(reached_.tick.next(), stored.last_tick()),
                     fmt::format("'{}' is refused when it is played again: {}",
                                 stored.moves[index].notation, *refusal)};
      }
    }
    sitting.journal().forget_past();
    return first_difference(stored, sitting.journal().present());
  }

  Match* match_;
  const History* history_;
  const Branch* branch_;
  Checked* checked_;
  Time reached_;
};

}  // namespace

std::optional<Flaw> check_branch(Match& match, const Branch& branch, Turn first, Checked& checked,
                                 const AfterTurn& after_turn) {
  return BranchCheck(match, branch, checked).run(first, after_turn);
}

}  // namespace elsewhen
