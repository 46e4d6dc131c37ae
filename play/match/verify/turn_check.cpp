#include "turn_check.h"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/stats.h"
#include "elsewhen/steps.h"

#include "replay/reenactment.h"

namespace elsewhen {
namespace {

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
            tick, fmt::format("the file has {}, but it was {}", describe(change), to_string(old)),
            known_moves};
      }
    }
    if (world.hash() != move.hash) {
      return Fault{tick, "the stored stats do not match the stored hash", known_moves};
    }
    ++known_moves;
  }
  return std::nullopt;
}

std::size_t count_sound_moves(const TurnRecord& stored, const TurnRecord& replayed) {
  const std::size_t effects = count_alike(stored.effects, replayed.effects);
  const Tick ticks(static_cast<std::int64_t>(count_alike(stored.changes, replayed.changes)));
  const auto alike = std::span(stored.moves).first(count_alike(stored.moves, replayed.moves));
  return static_cast<std::size_t>(std::ranges::count_if(alike, [&](const Move& move) {
    return move.last_effect <= effects && move.last_tick <= ticks;
  }));
}

}  // namespace

std::optional<Footing> footing_at(Match& match, const ForkPoint& fork) {
  const History& history = match.history();
  if (fork.turn > history.branch(fork.parent).tip.turn) {
    return std::nullopt;
  }
  TurnRecord record = cut_before_step(history.turn(fork.parent, fork.turn), fork.tick);
  if (fork.moves > record.moves.size() || fork.moves == 0 || record.last_tick() != fork.tick) {
    return std::nullopt;
  }
  World world = match.world_at({fork.parent, fork.turn, fork.tick});
  record.moves.resize(fork.moves);
  Move& last = record.moves.back();
  last.hash = world.hash();
  const ForkPoint expected{fork.parent,      fork.turn, last.last_tick, fork.moves,
                           last.last_effect, last.hash, last.turn_over};
  if (expected != fork) {
    return std::nullopt;
  }
  return Footing{std::move(world), std::move(record)};
}

TurnCheck::TurnCheck(Match& match, Footing footing, MatchArchive::Line line)
    : shelf_(&match.shelf()),
      world_(std::move(footing.world)),
      journal_(world_, std::move(footing.turn)),
      sitting_(match.shelf(), journal_, std::move(line)) {}

std::optional<Fault> TurnCheck::check(const TurnRecord& stored, std::size_t known_moves) {
  reached_ = known_moves > 0 ? stored.moves.at(known_moves - 1).last_tick : Tick(0);
  std::optional<Fault> fault;
  try {
    playing_ = playing_ && can_play(stored, known_moves);
    if (!playing_) {
      return apply_records(world_, stored, known_moves);
    }
    fault = play(stored, known_moves);
  } catch (const Error& error) {
    if (is_interruption(error)) {
      throw;
    }
    fault = Fault{reached_, error.what()};
  }
  if (fault) {
    const TurnRecord* again = replayed(stored.turn);
    fault->sound_moves = again != nullptr ? count_sound_moves(stored, *again) : 0;
  }
  return fault;
}

const TurnRecord* TurnCheck::replayed(Turn turn) const {
  const std::span<const TurnRecord> turns = journal_.turns();
  const auto found = std::ranges::find(turns, turn, &TurnRecord::turn);
  return playing_ && found != turns.end() ? &*found : nullptr;
}

/// Whether this program has the cards for every version of the rules that the turn is under.
bool TurnCheck::can_play(const TurnRecord& stored, std::size_t known_moves) const {
  if (world_.exists(world_entity) && !shelf_->can_play(rules_version(world_))) {
    return false;
  }
  const auto own = std::span(stored.moves).subspan(known_moves);
  const auto can_change_rules = [](const Move& move) {
    return move.kind == MoveKind::setup || move.kind == MoveKind::edit;
  };
  return std::ranges::none_of(own, can_change_rules) ||
         std::ranges::none_of(stored.changes, [this](const Change& change) {
           return change.entity == world_entity && change.key == keys::rules &&
                  !shelf_->can_play(to_label(change.new_value));
         });
}

std::optional<Fault> TurnCheck::play(const TurnRecord& stored, std::size_t index) {
  if (stored.turn == Turn(0) && index == 0) {
    const SetupInputs inputs(stored.moves.at(index++));
    sitting_.set_up(shelf_->get(inputs.rules), inputs.seed, inputs.options);
  } else {
    journal_.forget_past();
  }
  Reenactment reenactment(sitting_);
  for (; index < stored.moves.size(); ++index) {
    reached_ = index > 0 ? stored.moves[index - 1].last_tick : Tick(0);
    if (const std::optional<std::string> refusal = reenactment.follow(stored, index)) {
      return Fault{std::min(reached_.next(), stored.last_tick()),
                   fmt::format("'{}' is refused when it is played again: {}",
                               stored.moves[index].notation, *refusal)};
    }
  }
  return first_difference(stored, journal_.present());
}

}  // namespace elsewhen
