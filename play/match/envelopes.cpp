#include "envelopes.h"

#include <utility>

#include "elsewhen/ancestry.h"
#include "elsewhen/secrets.h"
#include "elsewhen/standings.h"

namespace elsewhen {

Envelopes::Envelopes(History& history, const Moment& at) : history_(&history) {
  const Moment recorded = as_recorded(history, at);
  for (const Note& note : history.notes(recorded.branch)) {
    if (note.kind == note_kinds::sealed && note.moment == recorded) {
      notes_.push_back(note.id);
      notations_[EntityId(note.key)] = note.text;
    }
  }
}

std::vector<EntityId> Envelopes::players() const {
  std::vector<EntityId> players;
  players.reserve(notations_.size());
  for (const auto& entry : notations_) {
    players.push_back(entry.first);
  }
  return players;
}

void Envelopes::add(const EntityId& player, std::string notation) {
  notations_[player] = std::move(notation);
}

bool Envelopes::open_next(Referee& referee) {
  if (notations_.empty() || !referee.awaits_decision() ||
      referee.world().get(world_entity, together_key).is_nil()) {
    return false;
  }
  const auto envelope = notations_.extract(player_to_move(referee.world()).value());
  // Only a note that was tampered with can hold an illegal move. Its player then chooses again.
  if (!envelope || !referee.judge(envelope.mapped()).decision) {
    return false;
  }
  referee.play(std::string_view(envelope.mapped()));
  return true;
}

void Envelopes::leave_at(const Moment& moment) {
  for (const NoteId id : std::exchange(notes_, {})) {
    history_->remove_note(id);
  }
  for (const auto& [player, notation] : notations_) {
    notes_.push_back(history_->add_note({.moment = as_recorded(*history_, moment),
                                         .kind = std::string(note_kinds::sealed),
                                         .key = player.str(),
                                         .text = notation}));
  }
}

}  // namespace elsewhen
