#include "observer.h"

#include <algorithm>
#include <span>

#include "elsewhen/error.h"
#include "elsewhen/piles.h"
#include "elsewhen/players.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

#include "kept_stats.h"

namespace elsewhen::lab {
namespace {

constexpr Key set_key{"set"};

}  // namespace

std::string own_bot(const World& world, const EntityId& player) {
  const Value& name = world.get(player, bot_key);
  return name.is(ValueType::text) ? to_label(name) : "random";
}

Observer::Observer(const Study& study, const Journal& journal, MatchResult& result)
    : study_(&study),
      journal_(&journal),
      result_(&result),
      players_(players_of(journal.world())),
      turn_(journal.present().turn),
      seen_(journal.mark()) {
  if (players_.size() != result.seats.size()) {
    throw Error(ErrorKind::card_failed, "this match seats other players than the study's first");
  }
  result.turns = turn_.number;
  for (std::size_t index = 0; index < players_.size() && study.players.empty(); ++index) {
    result.seats[index].bot = own_bot(journal.world(), players_[index]);
  }
}

std::int64_t Observer::seat_of(const Value& player) const {
  if (!player.is(ValueType::entity) && !player.is(ValueType::text)) {
    return 0;
  }
  const auto found = std::ranges::find(players_, player.view(), &EntityId::view);
  return found == players_.end() ? 0 : found - players_.begin() + 1;
}

void Observer::note_piece(const EntityId& thing) {
  const World& world = journal_->world();
  const Value& type = world.get(thing, keys::type);
  const std::int64_t owner = seat_of(world.get(thing, keys::owner));
  if (type.is(ValueType::text) && world.is(thing, kinds::thing) &&
      (owner == 0 || owner == mover_)) {
    pieces_.emplace(thing, type.as_text());
  }
}

void Observer::note_named(const Value& choice) {
  if (choice.is(ValueType::entity)) {
    note_piece(choice.as_entity());
  } else if (choice.is(ValueType::list)) {
    for (const Value& item : choice.as_list()) {
      note_named(item);
    }
  } else if (choice.is(ValueType::map)) {
    for (const auto& entry : choice.as_map()) {
      note_named(entry.second);
    }
  }
}

/// A card that is only dealt, drawn or discarded has not been used.
void Observer::note_placed(const TurnRecord& record, Tick last) {
  const auto changes = std::span(record.changes).first(static_cast<std::size_t>(last.number));
  for (const Change& change : changes.subspan(seen_.changes)) {
    if (change.key == keys::location && change.new_value.is(ValueType::entity) &&
        !is_pile(journal_->world(), change.new_value.as_entity())) {
      note_piece(change.entity);
    }
  }
}

void Observer::will_play(const LegalMove& move) {
  mover_ = seat_of(player_to_move(journal_->world()).value());
  ++result_->decisions;
  if (move.decision.move == forfeit_move) {
    result_->seats.at(static_cast<std::size_t>(mover_ - 1)).forfeited = true;
  }
  if (study_->keeps_moves) {
    result_->moves.push_back({journal_->present().turn.number, mover_, move.notation});
  }
  note_named(move.decision.choice);
}

void Observer::has_played() {
  const TurnRecord& record = journal_->present();
  if (record.turn != turn_) {
    turn_ = record.turn;
    seen_ = {};
    result_->turns = turn_.number;
  }
  std::size_t effects_of_the_move = 0;
  if (mover_ != 0) {
    const Move& move = record.moves.at(seen_.moves);
    effects_of_the_move = move.last_effect;
    note_placed(record, move.last_tick);
    for (const auto& piece : pieces_) {
      ++uses_[{.seat = mover_, .is_piece = true, .name = piece.second}];
    }
    pieces_.clear();
  }
  for (std::size_t index = seen_.effects; index < record.effects.size(); ++index) {
    const Effect& effect = record.effects[index];
    if (effect.rule.empty() || effect.source.empty()) {
      continue;
    }
    std::int64_t seat = seat_of(effect.subject);
    if (seat == 0 && !players_.empty()) {
      seat = seat_of(journal_->world().get(effect.subject, keys::owner));
    }
    if (seat == 0 && index < effects_of_the_move) {
      seat = mover_;
    }
    ++uses_[{.seat = seat, .name = card_name(effect.card)}];
  }
  mover_ = 0;
  seen_ = journal_->mark();
}

void Observer::sample() {
  for (std::size_t stat = 0; stat < study_->stats.size(); ++stat) {
    SqlCell value = value_of_stat(journal_->world(), study_->stats[stat]);
    if (!std::holds_alternative<std::monostate>(value)) {
      result_->samples.push_back({stat, turn_.number, std::move(value)});
    }
  }
}

void Observer::read_standings() {
  const World& world = journal_->world();
  std::vector<EntityId> firsts;
  std::size_t index = 0;
  for (const Standing& standing : standings_of(world)) {
    MatchResult::Seat& seat = result_->seats.at(index++);
    seat.rank = standing.rank;
    if (standing.score.is_number()) {
      seat.score = standing.score.as_real();
    }
    if (standing.rank == 1) {
      firsts.push_back(standing.player);
    }
  }
  const auto is_allied = [&](const EntityId& player) {
    return are_allied(world, firsts.front(), player);
  };
  if (firsts.empty() || !std::ranges::all_of(firsts, is_allied)) {
    result_->ending = firsts.empty() ? Ending::loss : Ending::draw;
    return;
  }
  result_->ending = Ending::win;
  result_->winner = to_label(world.get(world_entity, keys::result));
  for (MatchResult::Seat& seat : result_->seats) {
    seat.won = seat.rank == 1;
  }
}

void Observer::conclude() {
  const World& world = journal_->world();
  result_->hash = world.hash();
  for (std::size_t index = 0; index < players_.size(); ++index) {
    if (const Value& set = world.get(players_[index], set_key); !set.is_nil()) {
      result_->seats[index].set = to_label(set);
    }
  }
  for (const auto& [use, times] : uses_) {
    result_->uses.push_back({use.seat, use.is_piece, use.name.str(), times});
  }
  if (players_.empty()) {
    result_->ending = Ending::ended;
  } else if (has_finished(world)) {
    read_standings();
  } else {
    result_->ending = Ending::cut_off;
  }
}

}  // namespace elsewhen::lab
