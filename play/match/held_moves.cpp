#include "held_moves.h"

#include <algorithm>
#include <utility>

#include "elsewhen/ancestry.h"
#include "elsewhen/standings.h"

namespace elsewhen {

HeldMoves::HeldMoves(History& history, const Moment& at)
    : history_(&history), moment_(as_recorded(history, at)) {
  for (const Note& note : history.notes(moment_.branch)) {
    if (note.kind == note_kinds::sealed && note.moment == moment_) {
      notes_.push_back(note.id);
      notations_[EntityId(note.key)] = note.text;
    }
  }
}

void HeldMoves::add(const EntityId& player, std::string notation) {
  notations_[player] = std::move(notation);
}

bool HeldMoves::play_next(Referee& referee) {
  if (notations_.empty() || !referee.awaits_decision() ||
      referee.world().get(world_entity, keys::together).is_nil()) {
    return false;
  }
  const auto held = notations_.extract(player_to_move(referee.world()).value());
  // Only a note that was tampered with can hold an illegal move. Its player then chooses again.
  if (!held || !referee.judge(held.mapped()).decision) {
    return false;
  }
  referee.play(std::string_view(held.mapped()));
  return true;
}

bool HeldMoves::is_a_tip() const {
  std::vector<BranchId> branches = history_->forks_at(moment_);
  branches.push_back(moment_.branch);
  return std::ranges::any_of(
      branches, [this](BranchId each) { return history_->branch(each).tip == moment_.time(); });
}

void HeldMoves::leave_at(const Moment& moment) {
  if (notes_.empty() && notations_.empty()) {
    return;
  }
  const Moment next = as_recorded(*history_, moment);
  if (next == moment_ || !is_a_tip()) {
    for (const NoteId id : notes_) {
      history_->remove_note(id);
    }
  }
  notes_.clear();
  moment_ = next;
  for (const auto& [player, notation] : notations_) {
    notes_.push_back(history_->add_note({.moment = next,
                                         .kind = std::string(note_kinds::sealed),
                                         .key = player.str(),
                                         .text = notation}));
  }
}

}  // namespace elsewhen
