#include "hosted_match.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/bot_dice.h"
#include "elsewhen/continuation.h"
#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/forfeit.h"
#include "elsewhen/price.h"
#include "elsewhen/random_bytes.h"
#include "elsewhen/standings.h"

namespace elsewhen::net {
namespace {

constexpr std::size_t most_listed = 1'000;

/// The referee, once it speaks for that player.
Referee& attending(Draft& draft, const EntityId& player) {
  Referee& referee = draft.referee();
  referee.open();
  referee.attend_to(player);
  return referee;
}

std::string price_of(const Cost& cost, const EntityId& player, const Look& look) {
  return cost.empty() ? "" : describe(in_units(cost, look), player);
}

MoveList whole_moves(const Match::Offer& offer, const EntityId& player, const Look& look) {
  MoveList list{.has_more = offer.has_more};
  for (const LegalMove& move : offer.moves) {
    list.moves.push_back({move.notation, price_of(move.cost, player, look)});
  }
  return list;
}

MoveList ways_to_go_on(const std::string& beginning, const Continuation& next,
                       const EntityId& player, const Look& look) {
  if (!next.verdict.decision) {
    throw Error(ErrorKind::illegal_move,
                fmt::format("no legal move starts with '{}': {}", beginning, next.verdict.reason));
  }
  if (!next.step) {
    return {{{beginning, price_of(next.verdict.cost, player, look)}}};
  }
  MoveList list;
  for (std::size_t index = 0; index < next.step->picks.size(); ++index) {
    const Pick& pick = next.step->picks[index];
    if (!pick.verdict.decision && !next.step->count) {
      continue;
    }
    if (list.moves.size() == most_listed) {
      list.has_more = true;
      break;
    }
    const std::string& notation = next.notations[index];
    list.moves.push_back({notation.empty() ? beginning + ' ' + pick.label : notation,
                          price_of(pick.verdict.cost, player, look), pick.completes});
  }
  return list;
}

}  // namespace

HostedMatch::HostedMatch(const std::filesystem::path& file, const GameHost& host)
    : match_(Match::open(file, Access::write, host)) {
  if (match_.history().branches().empty()) {
    throw Error(ErrorKind::bad_input, "it holds no match", {.where = file.string()});
  }
}

std::string HostedMatch::identity() {
  const Move set_up = match_.history().moves(played_line, Turn(0)).front();
  return to_hex(hash_value(set_up.choice, set_up.hash));
}

void HostedMatch::settle() {
  {
    Draft draft(match_, tip(), {});
    Referee& referee = draft.referee();
    const bool is_open = referee.open();
    turn_ = referee.turn();
    deciding_ = is_open ? players_to_move(referee.world()) : std::vector<EntityId>{};
    if (match_.timeline().has_drafted_moves()) {
      draft.keep();
      match_.commit();
    }
  }
  holding_.clear();
  if (deciding_.size() > 1) {
    holding_ = std::exchange(deciding_, match_.moves(tip(), 0).players);
    std::erase_if(holding_, [this](const EntityId& player) { return is_deciding(player); });
  }
  count_decisions();
}

void HostedMatch::count_decisions() {
  for (const Turn last = tip().turn;; counted_turn_ = counted_turn_.next(), counted_moves_ = 0) {
    const std::vector<Move> moves = match_.history().moves(played_line, counted_turn_);
    for (; counted_moves_ < moves.size(); ++counted_moves_) {
      if (const std::optional<EntityId>& player = moves[counted_moves_].player) {
        ++decisions_[*player];
      }
    }
    if (counted_turn_ == last) {
      return;
    }
  }
}

bool HostedMatch::is_deciding(const EntityId& player) const {
  return std::ranges::count(deciding_, player) > 0;
}

std::int64_t HostedMatch::next_number(const EntityId& player) const {
  const auto made = decisions_.find(player);
  return (made == decisions_.end() ? 0 : made->second) + std::ranges::count(holding_, player) + 1;
}

void HostedMatch::play(const EntityId& player, const std::string& notation) {
  match_.play(tip(), {notation}, {.as = player});
}

MoveList HostedMatch::list(const EntityId& player, const std::string& after) {
  const Look look(rules()->look());
  return after.empty()
             ? whole_moves(match_.moves(tip(), most_listed, player), player, look)
             : ways_to_go_on(after, continuation_of(match_, tip(), after, player), player, look);
}

std::string HostedMatch::random_move(const EntityId& player) {
  Draft draft(match_, tip(), {});
  Referee& referee = attending(draft, player);
  // The match's own dice would give something of its seed away.
  const Draw luck(static_cast<Hash>(random_seed()), 0);
  const std::optional<Decision> move = referee.random_move(dice_from(luck));
  return move ? referee.notation(*move) : write_forfeit("no legal move");
}

std::string HostedMatch::move_out_of_time(const EntityId& player) {
  {
    Draft draft(match_, tip(), {});
    Referee& referee = attending(draft, player);
    const std::optional<Clock>& clock = referee.rulebook().clock();
    if (!clock || clock->move == forfeit_move) {
      return write_forfeit("out of time");
    }
    if (!open_question(referee.world())) {
      if (std::string move = referee.notation({clock->move}); referee.judge(move).decision) {
        return move;
      }
    }
  }
  return random_move(player);
}

void HostedMatch::remark(const std::string& text) {
  match_.add_note({.moment = tip(), .kind = std::string(note_kinds::comment), .text = text});
}

}  // namespace elsewhen::net
