#include "elsewhen/draft.h"
#include "elsewhen/plans.h"
#include "elsewhen/scene.h"
#include "elsewhen/workbench.h"

namespace elsewhen {

Outcome schedule_journey(Match& match, const Moment& at, const EntityId& thing,
                         const EntityId& goal, const std::string& branch) {
  const std::vector<Assignment> edit = Draft(match, at, {}).referee().rehearse([&](Scene& scene) {
    scene.set_out(journey(scene.world(), thing, goal, scene.turn()));
  });
  return match.edit(at, edit, branch);
}

}  // namespace elsewhen
