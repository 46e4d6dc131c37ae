#include "pile_picker.h"

#include <algorithm>

#include "step_picker.h"

namespace elsewhen::ide {

std::optional<std::size_t> PilePicker::index_of(const EntityId& entity) const {
  const StepPicker::Level* level = picker_->steps().level();
  for (std::size_t i = 0; level != nullptr && i < level->step.picks.size(); ++i) {
    if (level->step.picks[i].value == Value(entity)) {
      return i;
    }
  }
  return std::nullopt;
}

std::optional<Verdict> PilePicker::verdict_on(const EntityId& entity) const {
  const StepPicker& steps = picker_->steps();
  if (const std::optional<std::size_t> index = index_of(entity)) {
    return steps.level()->verdict_on(*index);
  }
  if (steps.is_busy()) {
    return std::nullopt;
  }
  std::optional<Verdict> verdict = picker_->verdict_on(entity);
  for (const StepPicker::Start& start : steps.starts_with(Value(entity))) {
    if (!verdict || (!verdict->decision && start.is_legal())) {
      verdict = start.pick.verdict;
    }
  }
  return verdict;
}

bool PilePicker::is_chosen(const EntityId& entity) const {
  return picker_->picked() == entity ||
         std::ranges::count(picker_->steps().chosen(), Value(entity)) > 0;
}

bool PilePicker::press(const EntityId& entity) const {
  StepPicker& steps = picker_->steps();
  const std::optional<Verdict> verdict = verdict_on(entity);
  if (const std::optional<std::size_t> index = index_of(entity)) {
    steps.choose(*index);
    return verdict && verdict->decision;
  }
  if (is_chosen(entity)) {
    return picker_->cancel();
  }
  if (!steps.is_busy() && picker_->verdict_on(entity)) {
    return picker_->click({.thing = entity});
  }
  // While another move is under way, a click only changes one's mind.
  return steps.hold(steps.starts_with(Value(entity)),
                    steps.is_busy() ? IfWhole::wait : IfWhole::play);
}

void PilePicker::point_at(const std::optional<EntityId>& entity) const {
  picker_->hover({.thing = entity && !verdict_on(*entity) ? entity : std::nullopt});
}

}  // namespace elsewhen::ide
