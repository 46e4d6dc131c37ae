#include "step_picker.h"

#include <algorithm>
#include <utility>

#include "elsewhen/draft.h"

namespace elsewhen::ide {
namespace {

template <typename Query>
auto ask_referee(Match& match, const Moment& at, const std::optional<EntityId>& player,
                 const Query& question) {
  Draft draft(match, at, {});
  if (draft.referee().open() && player) {
    draft.referee().attend_to(*player);
  }
  return question(draft.referee());
}

bool is_legal(const StepPicker::Start& start) {
  return start.pick.verdict.decision.has_value();
}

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

std::vector<StepPicker::Start> StepPicker::starts_with(
    const std::function<bool(const Value&)>& is_it) const {
  std::vector<Start> starts;
  for (const auto& [move, step, verdict] : openings_) {
    const auto pick = std::ranges::find_if(step.picks, is_it, &Pick::value);
    if (pick != step.picks.end()) {
      starts.push_back({move, static_cast<std::size_t>(pick - step.picks.begin()), *pick});
      if (step.count) {
        starts.back().pick.verdict = verdict;
      }
    }
  }
  return starts;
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
  for (const std::size_t index : toggled_) {
    items.push_back(now->step.picks.at(index).value);
  }
  return items;
}

void StepPicker::reset() {
  held_.clear();
  trail_.clear();
  toggled_.clear();
  together_ = {};
  waiting_ = false;
  when_ready_ = {};
  ++question_;
}

bool StepPicker::hold(std::vector<Start> starts, bool at_once) {
  if (std::ranges::none_of(starts, is_legal)) {
    return false;
  }
  reset();
  held_ = std::move(starts);
  const auto longer = std::ranges::find_if(
      held_, [](const Start& start) { return is_legal(start) && !start.pick.completes; });
  if (longer != held_.end()) {
    follow(Start(*longer));
  } else if (at_once && held_.size() == 1) {
    follow(Start(held_.front()));
  } else {
    Q_EMIT changed();
  }
  return true;
}

void StepPicker::follow(const Start& start) {
  const auto opening = std::ranges::find(openings_, start.move, &Offer::Opening::move);
  if (opening == openings_.end() || !is_legal(start)) {
    return;
  }
  trail_.clear();
  toggled_.clear();
  if (opening->step.count) {
    enter({{start.move}, opening->step}, {start.index});
  } else if (const std::optional<Decision>& decision = start.pick.verdict.decision) {
    advance(*decision, start.pick.verdict.cost);
  }
}

void StepPicker::begin(const Offer::Opening& opening) {
  reset();
  enter({{opening.move}, opening.step});
}

void StepPicker::resume(const Decision& begun) {
  reset();
  advance(begun, {});
}

void StepPicker::enter(Level level, std::set<std::size_t> toggled) {
  trail_.push_back(std::move(level));
  toggled_ = std::move(toggled);
  waiting_ = false;
  weigh_toggled();
}

void StepPicker::advance(const Decision& decision, const Cost& cost) {
  waiting_ = true;
  const int question = ++question_;
  cursor_->document().read(
      this, "next step",
      [this, at = cursor_->frame()->moment, player = player_, decision, cost,
       question](Match& match) {
        const auto [step, notation] = ask_referee(match, at, player, [&](Referee& referee) {
          return std::pair(referee.next_step(decision), referee.notation(decision));
        });
        return [this, at, decision, cost, question, step = step, notation = notation] {
          if (question != question_) {
            return;
          }
          if (!step || cursor_->moment() != at) {
            cancel();
            if (cursor_->moment() == at) {
              cursor_->select_entity(std::nullopt);
              cursor_->play(notation);
            }
            return;
          }
          enter({decision, *step, cost});
          if (const auto then = std::exchange(when_ready_, {})) {
            then();
          }
        };
      },
      [this, at = cursor_->frame()->moment](const std::exception& failure) {
        cancel();
        cursor_->document().problems().add(problem_from(failure, at));
      });
}

void StepPicker::choose(std::size_t index) {
  const Level* now = level();
  if (now == nullptr || waiting_ || index >= now->step.picks.size()) {
    return;
  }
  if (!now->step.count) {
    if (const Verdict& verdict = now->step.picks[index].verdict; verdict.decision) {
      advance(*verdict.decision, verdict.cost);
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
  const int question = ++question_;
  if (const Level* now = level();
      now != nullptr && now->step.count && toggled_.size() >= now->step.count->least) {
    Value::List items;
    for (const std::size_t index : toggled_) {
      items.push_back(now->step.picks.at(index).value);
    }
    cursor_->document().read(this, "together",
                             [this, at = cursor_->frame()->moment, player = player_,
                              begun = now->begun, items, question](Match& match) {
                               return [this, question,
                                       pick = ask_referee(match, at, player, [&](Referee& referee) {
                                         return referee.try_pick(begun, Value::list(items));
                                       })] {
                                 if (question == question_) {
                                   together_ = pick;
                                   Q_EMIT changed();
                                 }
                               };
                             });
  }
  Q_EMIT changed();
}

void StepPicker::confirm() {
  if (const Verdict& verdict = together_.verdict; verdict.decision && !waiting_) {
    advance(*verdict.decision, verdict.cost);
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
  const Level* now = level();
  if (now == nullptr) {
    return;
  }
  cursor_->document().read(
      this, "why not",
      [this, at = cursor_->frame()->moment, player = player_, begun = now->begun,
       question = question_, pick = now->step.count ? Value::list({value}) : value,
       answer = std::move(answer)](Match& match) {
        return [this, question, answer,
                verdict = ask_referee(match, at, player, [&](Referee& referee) {
                  return referee.try_pick(begun, pick).verdict;
                })] {
          if (question == question_) {
            answer(verdict);
          }
        };
      });
}

}  // namespace elsewhen::ide
