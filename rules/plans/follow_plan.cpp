#include "follow_plan.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/engine_cards.h"
#include "elsewhen/plans.h"
#include "elsewhen/scene.h"

#include "firing/firing.h"
#include "schedule.h"

namespace elsewhen {
namespace {

constexpr Text plan_done{"plan_done"};
constexpr Text plan_cancelled{"plan_cancelled"};

Value because(const std::string& reason) {
  return Value::map({{"reason", reason}});
}

/// What stands in the step's way, or nil.
Value contradiction(Journal& journal, const Plan& plan, const PlanStep& step) {
  const World& world = journal.world();
  if (!world.exists(plan.subject)) {
    return because(fmt::format("{} is gone", plan.subject.view()));
  }
  for (const auto& [entity, key, expected] : step.expect) {
    const Value& found = world.get(entity, key);
    if (found == expected || (found.is_nil() && expected == Value(false))) {
      continue;
    }
    const std::string reason = world.exists(entity)
                                   ? fmt::format("{}.{} is {}, and not {}", entity.view(),
                                                 key.view(), to_string(found), to_string(expected))
                                   : fmt::format("{} is gone", entity.view());
    return Value::map({{"reason", reason},
                       {"entity", entity},
                       {"key", key},
                       {"expected", expected},
                       {"found", found}});
  }
  const Undo trial(journal);
  try {
    for (const auto& [entity, key, value] : step.set) {
      Editor(journal).set(entity, key, value);
    }
  } catch (const Error& refusal) {
    return because(refusal.cause());
  }
  return nil;
}

/// One plan in the turn that it is due.
class Follower {
public:
  Follower(Step& step, const EntityId& entity)
      : journal_(&step.journal()), entity_(&entity), firing_(step, no_name, entity, events::plan) {}

  void run() {
    Value obstacle;
    try {
      plan_ = read_plan(journal_->world(), *entity_);
    } catch (const Error& flaw) {
      obstacle = because(flaw.cause());
    }
    auto next = plan_.steps.begin();
    for (; obstacle.is_nil() && next != plan_.steps.end() && next->turn <= journal_->present().turn;
         ++next) {
      obstacle = contradiction(*journal_, plan_, *next);
      if (obstacle.is_nil()) {
        act(engine_cards::follow_plan, [&](Scene& scene) { take(scene, next); });
      }
    }
    if (!obstacle.is_nil()) {
      act(engine_cards::cancel_plan, [&](Scene& scene) {
        journal_->write(*entity_, contradiction_key, obstacle);
        end(scene, plan_cancelled, obstacle.at("reason"));
      });
    } else if (next == plan_.steps.begin()) {
      // A card has rewritten its steps.
      act(engine_cards::follow_plan, [&](Scene& scene) { go_on(scene, next); });
    }
    firing_.dispatch();
  }

private:
  using Position = std::vector<PlanStep>::iterator;

  void act(const Text& name, const std::function<void(Scene&)>& deed) {
    const auto run_deed = [&deed](const EntityId&, Scene& scene, const Value&) {
      deed(scene);
      return nil;
    };
    firing_.perform({.name = name, .run = run_deed}, nil);
  }

  void take(Scene& scene, Position step) {
    for (const auto& [entity, key, value] : step->set) {
      scene.set(entity, key, value);
    }
    if (!step->event.empty()) {
      scene.emit(step->event, plan_.subject, step->detail);
    }
    if (step + 1 != plan_.steps.end()) {
      const Value done = scene.get(*entity_, done_key);
      journal_->write(*entity_, done_key, done.is_nil() ? 1 : done.as_integer() + 1);
    }
    go_on(scene, step + 1);
  }

  void go_on(Scene& scene, Position next) {
    if (next == plan_.steps.end()) {
      end(scene, plan_done, nil);
    } else {
      journal_->write(*entity_, keys::due,
                      std::max(next->turn, journal_->present().turn.next()).number);
    }
  }

  void end(Scene& scene, const Text& event, const Value& reason) {
    const Value detail = Value::map({{"type", scene.get(*entity_, keys::type)},
                                     {"title", scene.get(*entity_, title_key)},
                                     {"goal", scene.get(*entity_, goal_key)},
                                     {"reason", reason}});
    scene.edit().destroy(*entity_);
    if (scene.world().exists(plan_.subject)) {
      scene.emit(event, plan_.subject, detail);
    }
  }

  Journal* journal_;
  const EntityId* entity_;
  Firing firing_;
  Plan plan_;
};

}  // namespace

void follow_plan(Referee& referee, const EntityId& plan) {
  Step step(referee, no_name, plan, events::plan);
  Follower(step, plan).run();
  step.close();
}

}  // namespace elsewhen
