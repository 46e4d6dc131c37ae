#include "step_tool.h"

#include <algorithm>

#include "elsewhen/stats.h"

#include "picks.h"
#include "words/verdict_text.h"

namespace elsewhen::ide {

StepTool::StepTool(Cursor& cursor, StepPicker& picker, BoardView& view, QObject* parent)
    : QObject(parent), cursor_(&cursor), picker_(&picker), view_(&view) {
  connect(&picker, &StepPicker::changed, this, [this] {
    // What the pointer rests on has just been chosen, and needs no verdict until it moves.
    hovered_ = {};
    show();
  });
}

const Frame& StepTool::frame() const {
  return *view_->frame();
}

bool StepTool::is_at(const Value& pick, const BoardSpot& spot) const {
  if (!pick.is(ValueType::entity)) {
    return false;
  }
  const EntityId entity = pick.as_entity();
  return entity == spot.thing || entity == spot.place ||
         (spot.place && !spot.thing &&
          frame().world->get(entity, keys::location) == Value(*spot.place));
}

std::vector<StepPicker::Start> StepTool::starts_at(const BoardSpot& spot) const {
  return picker_->starts_where([&](const Value& pick) { return is_at(pick, spot); });
}

std::optional<std::size_t> StepTool::pick_at(const BoardSpot& spot) const {
  const StepPicker::Level* level = picker_->level();
  std::optional<std::size_t> found;
  for (std::size_t i = 0; level != nullptr && i < level->step.picks.size(); ++i) {
    const Value& pick = level->step.picks[i].value;
    if (is_at(pick, spot) && (!found || pick.as_entity() == spot.thing)) {
      found = i;
    }
  }
  return found;
}

bool StepTool::is_held_at(const BoardSpot& spot) const {
  return !picker_->held().empty() && is_at(picker_->held().front().pick.value, spot);
}

bool StepTool::takes(const BoardSpot& spot) const {
  return picker_->is_busy() || !starts_at(spot).empty();
}

bool StepTool::is_pick_at(const BoardSpot& spot) const {
  const std::optional<std::size_t> index = pick_at(spot);
  return index && picker_->level()->verdict_on(*index).decision;
}

BoardAim StepTool::lighting() const {
  BoardAim aim;
  const World& world = *frame().world;
  const auto add_picks = [&](std::vector<EntityId>& to, const StepOffer& step) {
    for (const Pick& pick : step.picks) {
      if ((step.count || pick.verdict.decision) && is_on_board(world, pick.value)) {
        to.push_back(pick.value.as_entity());
      }
    }
  };
  for (const Value& pick : picker_->chosen()) {
    if (is_on_board(world, pick)) {
      aim.chosen.push_back(pick.as_entity());
    }
  }
  if (const StepPicker::Level* level = picker_->level()) {
    add_picks(aim.targets, level->step);
    aim.spotlight = !aim.targets.empty() || !aim.chosen.empty();
  } else if (!picker_->is_busy()) {
    for (const Offer::Opening& opening : picker_->openings()) {
      if (opening.verdict.decision) {
        add_picks(aim.ready, opening.step);
      }
    }
  }
  return aim;
}

void StepTool::show() {
  if (!view_->frame()) {
    return;
  }
  view_->set_aim(lighting());
  const StepPicker::Level* level = picker_->level();
  if (!hovered_.place) {
    return;
  }
  if (const std::optional<std::size_t> index = pick_at(hovered_)) {
    show_verdict(level->verdict_on(*index));
  } else if (const auto starts = starts_at(hovered_); level == nullptr && !starts.empty()) {
    const auto legal = std::ranges::find_if(starts, &StepPicker::Start::is_legal);
    show_verdict((legal != starts.end() ? *legal : starts.front()).pick.verdict);
  } else if (level != nullptr && !is_held_at(hovered_) && !view_->aim().targets.empty()) {
    ask_why_not();
  }
}

void StepTool::ask_why_not() {
  const StepOffer& step = picker_->level()->step;
  const bool takes_things = std::ranges::any_of(view_->aim().targets, [this](const EntityId& pick) {
    return frame().world->is(pick, kinds::thing);
  });
  const std::optional<EntityId> stranger = takes_things ? hovered_.thing : hovered_.place;
  if (!stranger) {
    return;
  }
  picker_->ask_about(*stranger, [this, place = hovered_.place, text = step.text](Verdict verdict) {
    if (hovered_.place == place && view_->frame()) {
      if (verdict.prereq.empty() && !text.empty()) {
        verdict.reason = text;
      }
      show_verdict(verdict);
    }
  });
}

void StepTool::show_verdict(const Verdict& verdict) {
  BoardAim aim = lighting();
  if (!verdict.decision) {
    aim.forbidden = hovered_.place;
    aim.reason = why_not(frame(), verdict);
    aim.too_dear = verdict.prereq == forbidden_by_cost;
  } else if (hovered_.place) {
    aim.under_pointer = {*hovered_.place};
    aim.price = price_of(frame(), verdict.cost);
  }
  view_->set_aim(std::move(aim));
}

void StepTool::refuse(const Verdict& verdict) {
  hovered_ = {};
  show_verdict(verdict);
}

void StepTool::hover(const BoardSpot& spot) {
  const BoardSpot before = std::exchange(hovered_, spot);
  if (before.place != spot.place || before.thing != spot.thing) {
    show();
  }
}

bool StepTool::take_up(const BoardSpot& spot, IfWhole if_whole) {
  if (!picker_->hold(starts_at(spot), if_whole)) {
    return false;
  }
  cursor_->select_entity(spot.topmost());
  return true;
}

void StepTool::choose_at(const BoardSpot& spot) {
  const std::optional<std::size_t> index = pick_at(spot);
  if (index && is_pick_at(spot)) {
    picker_->choose(*index);
  } else {
    hovered_ = spot;
    show();
  }
}

bool StepTool::click(const BoardSpot& spot) {
  if (!picker_->is_busy()) {
    // A click on a piece never spends it: its moves get buttons.
    return take_up(spot, spot.thing ? IfWhole::wait : IfWhole::play);
  }
  picker_->when_ready([this, spot] {
    const bool is_pick = pick_at(spot).has_value();
    if (!is_pick && (is_held_at(spot) || !spot.topmost())) {
      picker_->cancel();
    } else if (is_pick || !spot.thing || !take_up(spot, IfWhole::wait)) {
      choose_at(spot);
    }
  });
  return true;
}

BoardTool::Grip StepTool::grip(BoardSpot& spot) {
  const bool is_pick = pick_at(spot).has_value();
  if (is_pick && spot.thing && picker_->chosen().empty() && !picker_->level()->step.count) {
    choose_at(spot);
    return Grip::thing;
  }
  if (is_pick || !spot.thing || !(is_held_at(spot) || take_up(spot, IfWhole::wait))) {
    return Grip::board;
  }
  // What is picked by its place stays there, and is aimed.
  return picker_->held().front().pick.value == Value(*spot.thing) ? Grip::thing : Grip::line;
}

void StepTool::drop(Grip /*grip*/, const BoardSpot& from, const BoardSpot& to) {
  if (to.place != from.place) {
    picker_->when_ready([this, to] { choose_at(to); });
  }
}

}  // namespace elsewhen::ide
