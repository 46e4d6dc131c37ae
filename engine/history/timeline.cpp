#include "elsewhen/timeline.h"

#include <algorithm>
#include <utility>

#include "elsewhen/ancestry.h"
#include "elsewhen/error.h"
#include "elsewhen/steps.h"

namespace elsewhen {

void Timeline::seek(const Moment& target) {
  discard();
  if (moment_ == target) {
    return;
  }
  journal_.reset();
  try {
    if (const auto route = moment_ ? short_route(*moment_, target) : std::nullopt) {
      for (const Leg& leg : *route) {
        walk(leg);
      }
    } else {
      load(target);
    }
    check_hash(target);
  } catch (...) {
    reset();
    throw;
  }
  moment_ = target;
}

void Timeline::reset() {
  journal_.reset();
  last_walked_.reset();
  moment_.reset();
  kept_ = {};
  world_ = World();
}

// The target's size is not known, but it is at most this world's plus the distance. So giving up
// once the distance passes this world's size keeps the cost within a small factor of the lesser.
std::optional<std::vector<Timeline::Leg>> Timeline::short_route(const Moment& from,
                                                                const Moment& to) const {
  const std::optional<Time> shared = last_shared_time(*history_, from.branch, to.branch);
  if (!shared) {
    return std::nullopt;
  }
  const Time meeting = std::min({*shared, from.time(), to.time()});

  // Both in the time it takes to walk one change.
  constexpr std::int64_t cost_of_a_turn = 16;
  constexpr std::int64_t cost_of_loading_a_stat = 2;
  std::int64_t allowance =
      (static_cast<std::int64_t>(world_.size()) * cost_of_loading_a_stat) + (4 * cost_of_a_turn);
  allowance -= cost_of_a_turn * (from.turn.number + to.turn.number - (2 * meeting.turn.number));

  std::vector<Leg> route;
  const auto add_legs_up_to = [&](const Moment& end) {
    for (Turn turn = meeting.turn; turn <= end.turn && allowance >= 0; turn = turn.next()) {
      const Tick first = turn == meeting.turn ? meeting.tick : Tick(0);
      const Tick last = turn == end.turn ? end.tick : end_of_turn(*history_, end.branch, turn).tick;
      if (first != last) {
        route.push_back({end.branch, turn, first, last});
        allowance -= last.number - first.number;
      }
    }
  };
  add_legs_up_to(from);
  std::ranges::reverse(route);
  for (Leg& leg : route) {
    std::swap(leg.from, leg.to);
  }
  add_legs_up_to(to);
  if (allowance < 0) {
    return std::nullopt;
  }
  return route;
}

void Timeline::walk(const Leg& leg) {
  const bool at_hand = last_walked_ && last_walked_->first == leg.branch &&
                       last_walked_->second.turn == leg.turn &&
                       last_walked_->second.last_tick() >= std::max(leg.from, leg.to);
  if (!at_hand) {
    last_walked_.emplace(leg.branch, history_->turn(leg.branch, leg.turn));
  }
  const TurnRecord& record = last_walked_->second;
  for (Tick tick = leg.from; tick > leg.to; tick = tick.previous()) {
    const Change& change = record.change_at(tick);
    world_.put(change.entity, change.key, change.old_value);
  }
  for (Tick tick = leg.from.next(); tick <= leg.to; tick = tick.next()) {
    const Change& change = record.change_at(tick);
    world_.put(change.entity, change.key, change.new_value);
  }
}

void Timeline::load(const Moment& target) {
  world_ = World();
  history_->read_state(target, [this](const EntityId& entity, const Key& key, const Value& value) {
    world_.put(entity, key, value);
  });
}

void Timeline::check_hash(const Moment& moment) const {
  for (const Move& move : history_->moves(moment.branch, moment.turn)) {
    if (move.last_tick == moment.tick && move.hash != world_.hash()) {
      throw Error(
          ErrorKind::damaged, "the stored stats do not match the stored hash",
          {.where = moment_name(*history_, moment),
           .advice = "The file has been altered or damaged: `elsewhen verify` says where."});
    }
  }
}

Journal& Timeline::draft() {
  if (journal_) {
    return *journal_;
  }
  TurnRecord record;
  if (moment_) {
    const Moment here = *moment_;
    record = history_->turn(here.branch, here.turn);
    const Tick earliest = here.turn == Turn(0) ? record.moves.front().last_tick : Tick(0);
    record = cut_before_step(std::move(record), std::max(here.tick, earliest));
    if (record.moves.empty()) {
      record = history_->turn(here.branch, here.turn.previous());
    }
    seek({here.branch, record.turn, record.last_tick()});
    record.moves.back().hash = world_.hash();
  }
  kept_ = journal_.emplace(world_, std::move(record)).mark();
  return *journal_;
}

bool Timeline::is_at_tip() const {
  return moment_ && history_->branch(moment_->branch).tip == moment_->time();
}

ForkPoint Timeline::fork_point() const {
  const Moment& here = moment_.value();
  BranchId parent = here.branch;
  for (auto fork = history_->branch(parent).fork; fork && here.time() < fork->time();
       fork = history_->branch(parent).fork) {
    parent = fork->parent;
  }
  const std::span<const TurnRecord> turns = journal_.value().turns();
  const Move& last = turns.front().moves.at(kept_.moves - 1);
  return {parent, here.turn, here.tick, kept_.moves, kept_.effects, last.hash, last.turn_over};
}

bool Timeline::has_drafted_moves() const {
  if (!journal_) {
    return false;
  }
  const std::span<const TurnRecord> turns = journal_->turns();
  return turns.front().moves.size() > kept_.moves || (turns.size() > 1 && !turns[1].moves.empty());
}

void Timeline::keep(BranchId branch) {
  Journal& journal = draft();
  std::size_t known = kept_.moves;
  for (const TurnRecord& record : journal.turns()) {
    if (record.moves.size() > known) {
      history_->append(branch, record, known);
    }
    known = 0;
  }
  kept_ = journal.forget_past();
  moment_ = Moment{branch, journal.turns().front().turn, journal.turns().front().last_tick()};
}

void Timeline::discard() {
  if (journal_) {
    journal_->rollback(kept_);
  }
}

}  // namespace elsewhen
