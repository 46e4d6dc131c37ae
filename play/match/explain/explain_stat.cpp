#include "explain_stat.h"

#include <string>
#include <vector>

#include "elsewhen/error.h"
#include "elsewhen/stats.h"

namespace elsewhen {

void require_ever_existed(Match& match, const Moment& at, const EntityId& entity) {
  if (match.history().last_change(at, entity, keys::kind)) {
    return;
  }
  const World& world = match.world_at(at);
  std::vector<std::string> known;
  for (const Text* kind : {&kinds::world, &kinds::character, &kinds::thing, &kinds::place}) {
    for (const EntityId& other : world.all(*kind)) {
      known.push_back(other.str());
    }
  }
  throw unknown_name("entity", entity.str(), known);
}

std::optional<Provenance> explain_stat(Match& match, const Moment& at, const EntityId& entity,
                                       const Key& key) {
  const std::optional<Time> time = match.history().last_change(at, entity, key);
  if (!time) {
    require_ever_existed(match, at, entity);
    return std::nullopt;
  }
  return provenance_in(match.history().turn(at.branch, time->turn),
                       {at.branch, time->turn, time->tick});
}

Provenance provenance_in(const TurnRecord& record, const Moment& moment) {
  Provenance provenance{.moment = moment, .change = record.change_at(moment.tick)};
  for (std::size_t effect = provenance.change.effect; effect != 0;
       effect = provenance.effects.back().parent) {
    provenance.effects.push_back(record.effects.at(effect - 1));
  }
  provenance.move_number = record.move_of(provenance.change.effect);
  provenance.move = record.moves.at(provenance.move_number - 1);
  return provenance;
}

}  // namespace elsewhen
