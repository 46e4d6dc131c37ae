#include "hosted_match.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/bot_dice.h"
#include "elsewhen/continuation.h"
#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/forfeit.h"
#include "elsewhen/platform/files.h"
#include "elsewhen/random_bytes.h"
#include "elsewhen/saved_board.h"
#include "elsewhen/saved_map.h"
#include "elsewhen/standings.h"
#include "elsewhen/text_file.h"
#include "elsewhen/viewpoint.h"

namespace elsewhen::net {
namespace {

constexpr std::size_t most_listed = 1'000;
constexpr std::size_t bytes_in_a_part = std::size_t{256} << 10U;

/// The referee, once it speaks for that player.
Referee& attending(Draft& draft, const EntityId& player) {
  Referee& referee = draft.referee();
  referee.open();
  referee.attend_to(player);
  return referee;
}

std::string price_of(const Cost& cost, const EntityId& player) {
  return cost.empty() ? "" : describe(cost, player);
}

}  // namespace

HostedMatch::HostedMatch(const std::filesystem::path& file, const GameHost& host)
    : file_(std::filesystem::absolute(file)), match_(Match::open(file, Access::write, host)) {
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
    std::erase_if(holding_, [this](const EntityId& player) {
      return std::ranges::count(deciding_, player) > 0;
    });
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

std::int64_t HostedMatch::next_number(const EntityId& player) const {
  const auto made = decisions_.find(player);
  return (made == decisions_.end() ? 0 : made->second) + std::ranges::count(holding_, player) + 1;
}

void HostedMatch::play(const EntityId& player, const std::string& notation) {
  match_.play(tip(), {notation}, {.as = player});
}

MoveList HostedMatch::list(const EntityId& player, const std::string& after) {
  MoveList list;
  if (after.empty()) {
    const Match::Offer offer = match_.moves(tip(), most_listed, player);
    for (const LegalMove& move : offer.moves) {
      list.moves.push_back({move.notation, price_of(move.cost, player)});
    }
    list.has_more = offer.has_more;
    return list;
  }
  const Continuation next = continuation_of(match_, tip(), after, player);
  if (!next.verdict.decision) {
    throw Error(ErrorKind::illegal_move,
                fmt::format("no legal move starts with '{}': {}", after, next.verdict.reason));
  }
  if (!next.step) {
    return {{{after, price_of(next.verdict.cost, player)}}};
  }
  for (std::size_t index = 0; index < next.step->picks.size() && !list.has_more; ++index) {
    const Pick& pick = next.step->picks[index];
    const std::string& notation = next.notations[index];
    if (pick.verdict.decision || next.step->count) {
      list.moves.push_back({notation.empty() ? after + ' ' + pick.label : notation,
                            price_of(pick.verdict.cost, player), pick.completes});
    }
    list.has_more = list.moves.size() == most_listed;
  }
  return list;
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

HostedMatch::Feed& HostedMatch::fed(const EntityId& viewer) {
  Feed& feed = feeds_.try_emplace(viewer, match_, viewer).first->second;
  if (const Moment now = tip(); std::exchange(feed.fed_to, now) != now) {
    for (SeenMove& move : feed.onlooker.catch_up()) {
      feed.effects.push_back(message_of(Effects{feed.effects.size() + 1, std::move(move)}));
    }
    feed.state.reset();
  }
  return feed;
}

const std::vector<Wire::Message>& HostedMatch::feed(const EntityId& viewer) {
  return fed(viewer).effects;
}

Wire::Message HostedMatch::state(const EntityId& viewer) {
  Feed& feed = fed(viewer);
  if (!feed.state) {
    feed.state = message_of(State{world_as(match_, tip(), viewer)});
  }
  return feed.state;
}

Wire::Message HostedMatch::rules_of(const std::string& version) {
  if (const auto known = rules_.find(version); known != rules_.end()) {
    return known->second;
  }
  std::optional<RuleSource> source = match_.history().rules(version);
  if (!source) {
    return nullptr;
  }
  // Only the set-up reads these two, and they hold what a facade may hide.
  if (Draft(match_, tip(), {}).referee().has_facades()) {
    source->files.erase(std::string(board_file));
    source->files.erase(std::string(map_file));
  }
  return rules_[version] = message_of(Rules{std::move(*source)});
}

FilePart HostedMatch::file_part(std::size_t from) {
  if (whole_file_.empty()) {
    const platform::ScratchFolder scratch;
    copy_match_file(file_, scratch.path() / "whole.db");
    whole_file_ = read_bytes(scratch.path() / "whole.db");
    hash_of_file_ = hash_text(whole_file_);
  }
  from = std::min(from, whole_file_.size());
  return {from, whole_file_.size(), hash_of_file_, whole_file_.substr(from, bytes_in_a_part)};
}

}  // namespace elsewhen::net
