#include "step_picker.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "open_turn.h"

namespace elsewhen::ide {
namespace {

void add_items(Value::List& items, const Value& pick) {
  if (pick.is(ValueType::list)) {
    items.insert(items.end(), pick.as_list().begin(), pick.as_list().end());
  } else {
    items.push_back(pick);
  }
}

}  // namespace

void StepPicker::set_openings(std::vector<Offer::Opening> openings) {
  openings_ = std::move(openings);
  player_ = cursor_->offer() ? cursor_->offer()->player : std::nullopt;
  reset();
  Q_EMIT changed();
}

std::vector<StepPicker::Start> StepPicker::starts_where(
    const std::function<bool(const Value&)>& fits) const {
  std::vector<Start> starts;
  for (const auto& [move, step, verdict] : openings_) {
    const auto pick = std::ranges::find_if(step.picks, fits, &Pick::value);
    if (pick != step.picks.end()) {
      starts.push_back({move, static_cast<std::size_t>(pick - step.picks.begin()), *pick});
      if (step.count) {
        starts.back().pick.verdict = verdict;
      }
    }
  }
  return starts;
}

std::vector<StepPicker::Start> StepPicker::starts_with(const Value& pick) const {
  return starts_where([&pick](const Value& other) { return other == pick; });
}

Value::List StepPicker::toggled_values() const {
  Value::List values;
  for (const std::size_t index : toggled_) {
    values.push_back(level()->step.picks.at(index).value);
  }
  return values;
}

Value::List StepPicker::chosen() const {
  Value::List items;
  const Level* now = level();
  if (now == nullptr) {
    return held_.empty() ? items : Value::List{held_.front().pick.value};
  }
  if (now->begun.choice.is(ValueType::map)) {
    for (const auto& [step, pick] : now->begun.choice.as_map()) {
      add_items(items, pick);
    }
  }
  std::ranges::copy(toggled_values(), std::back_inserter(items));
  return items;
}

void StepPicker::reset() {
  held_.clear();
  trail_.clear();
  toggled_.clear();
  together_ = {};
  waiting_ = false;
  when_ready_ = {};
  ++request_;
}

bool StepPicker::hold(std::vector<Start> starts, IfWhole if_whole) {
  if (std::ranges::none_of(starts, &Start::is_legal)) {
    return false;
  }
  reset();
  held_ = std::move(starts);
  const auto longer = std::ranges::find_if(
      held_, [](const Start& start) { return start.is_legal() && !start.pick.completes; });
  if (longer != held_.end()) {
    follow(Start(*longer));
  } else if (if_whole == IfWhole::play && held_.size() == 1) {
    follow(Start(held_.front()));
  } else {
    Q_EMIT changed();
  }
  return true;
}

void StepPicker::follow(const Start& start) {
  const auto opening = std::ranges::find(openings_, start.move, &Offer::Opening::move);
  if (opening == openings_.end() || !start.is_legal()) {
    return;
  }
  trail_.clear();
  toggled_.clear();
  if (opening->step.count) {
    enter({{start.move}, opening->step}, {start.index});
  } else if (const std::optional<Decision>& decision = start.pick.verdict.decision) {
    advance(*decision);
  }
}

void StepPicker::begin(const Offer::Opening& opening) {
  reset();
  enter({{opening.move}, opening.step});
}

void StepPicker::resume(const Decision& begun) {
  reset();
  advance(begun);
}

void StepPicker::enter(Level level, std::set<std::size_t> toggled) {
  trail_.push_back(std::move(level));
  toggled_ = std::move(toggled);
  waiting_ = false;
  weigh_toggled();
}

void StepPicker::advance(const Decision& decision) {
  waiting_ = true;
  const Moment at = cursor_->frame()->moment;
  const auto job = [this, at, decision, player = player_, request = ++request_](Match& match) {
    OpenTurn turn(match, at, player);
    const std::optional<StepOffer> step = turn.referee().next_step(decision);
    const std::string notation = turn.referee().notation(decision);
    return [this, at, decision, request, step, notation] {
      if (request != request_) {
        return;
      }
      if (cursor_->moment() != at) {
        cancel();
      } else if (step) {
        go_on_to({decision, *step});
      } else {
        play_whole(notation);
      }
    };
  };
  cursor_->document().read(this, "next step", job, [this, at](const std::exception& failure) {
    cancel();
    cursor_->document().problems().add(problem_from(failure, at));
  });
}

void StepPicker::go_on_to(Level next) {
  enter(std::move(next));
  if (const auto then = std::exchange(when_ready_, {})) {
    then();
  }
}

void StepPicker::play_whole(const std::string& notation) {
  cancel();
  cursor_->select_entity(std::nullopt);
  cursor_->play(notation);
}

void StepPicker::choose(std::size_t index) {
  const Level* now = level();
  if (now == nullptr || waiting_ || index >= now->step.picks.size()) {
    return;
  }
  if (!now->step.count) {
    if (const Verdict& verdict = now->step.picks[index].verdict; verdict.decision) {
      advance(*verdict.decision);
    }
    return;
  }
  if (toggled_.erase(index) == 0 && toggled_.size() < now->step.count->most) {
    toggled_.insert(index);
  }
  weigh_toggled();
}

void StepPicker::weigh_toggled() {
  together_ = {};
  ++request_;
  const Level* now = level();
  if (now != nullptr && now->step.count && toggled_.size() >= now->step.count->least) {
    try_pick("together", Value::list(toggled_values()), [this](const Pick& pick) {
      together_ = pick;
      Q_EMIT changed();
    });
  }
  Q_EMIT changed();
}

void StepPicker::confirm() {
  if (const Verdict& verdict = together_.verdict; verdict.decision && !waiting_) {
    advance(*verdict.decision);
  }
}

bool StepPicker::back() {
  if (trail_.size() <= 1) {
    return cancel();
  }
  trail_.pop_back();
  toggled_.clear();
  waiting_ = false;
  when_ready_ = {};
  weigh_toggled();
  return true;
}

bool StepPicker::cancel() {
  if (!is_busy()) {
    return false;
  }
  reset();
  Q_EMIT changed();
  return true;
}

void StepPicker::when_ready(std::function<void()> then) {
  if (waiting_) {
    when_ready_ = std::move(then);
  } else {
    then();
  }
}

void StepPicker::ask_about(const Value& value, std::function<void(const Verdict&)> answer) {
  if (const Level* now = level()) {
    try_pick("why not", now->step.count ? Value::list({value}) : value,
             [answer = std::move(answer)](const Pick& pick) { answer(pick.verdict); });
  }
}

void StepPicker::try_pick(const QString& topic, const Value& value,
                          std::function<void(const Pick&)> answer) {
  const auto job = [this, at = cursor_->frame()->moment, player = player_, begun = level()->begun,
                    value, request = request_, answer = std::move(answer)](Match& match) {
    const Pick pick = OpenTurn(match, at, player).referee().try_pick(begun, value);
    return [this, request, answer, pick] {
      if (request == request_) {
        answer(pick);
      }
    };
  };
  cursor_->document().read(this, topic, job);
}

}  // namespace elsewhen::ide
