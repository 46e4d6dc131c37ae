#include "calendar_values.h"

#include <algorithm>
#include <utility>

#include "elsewhen/plans.h"

#include "ide/viewing.h"

namespace elsewhen::ide {

CalendarValues::CalendarValues(Cursor& cursor, QObject* parent)
    : QObject(parent), cursor_(&cursor), document_(&cursor.document()) {
  connect(&cursor, &Cursor::viewer_changed, this, [this] {
    stretches_.clear();
    want_plans({});
  });
}

std::optional<CalendarValues::Cell> CalendarValues::cell(const Source& source, Turn turn) const {
  const auto found = stretches_.find(source);
  if (found == stretches_.end() || turn > found->second.until.turn) {
    return std::nullopt;
  }
  const std::vector<StatPoint>& points = found->second.points;
  const auto later = std::ranges::upper_bound(points, turn, {}, &StatPoint::turn);
  if (later == points.begin()) {
    return std::nullopt;
  }
  const auto point = later - 1;
  const bool changed = point->turn == turn && point != points.begin();
  return Cell{point->value, changed, changed ? (point - 1)->value : nil};
}

bool CalendarValues::has(const Source& source, Turn first, Turn last) const {
  const auto found = stretches_.find(source);
  // Only the turn before a cell tells whether it changed.
  return found != stretches_.end() && found->second.first <= std::max(first.previous(), Turn(0)) &&
         found->second.until >=
             std::min(document_->branch(source.second).tip, Time{last.next(), Tick(0)});
}

void CalendarValues::want(const std::vector<Source>& sources, Turn first, Turn last) {
  const std::int64_t around = cursor_->viewer() ? 6 : 60;
  if (std::ranges::all_of(sources, [&](const Source& each) { return has(each, first, last); })) {
    return;
  }
  std::map<Source, Stretch> wanted;
  for (const Source& source : sources) {
    wanted[source] = {.first = Turn(std::max<std::int64_t>(first.number - around, 0)),
                      .until = std::min(document_->branch(source.second).tip,
                                        Time{Turn(last.number + around), Tick(0)})};
  }
  document_->read(this, "values", [this, wanted, viewer = cursor_->viewer()](Match& match) {
    // One look through the facades serves all the stats of a branch.
    std::map<BranchId, std::vector<StatName>> by_branch;
    for (const auto& entry : wanted) {
      by_branch[entry.first.second].push_back(entry.first.first);
    }
    std::map<Source, Stretch> read = wanted;
    for (const auto& [branch, stats] : by_branch) {
      const Stretch& turns = wanted.at({stats.front(), branch});
      auto series = series_as(match, branch, stats, std::min(turns.first, turns.until.turn),
                              turns.until.turn, viewer);
      for (std::size_t index = 0; index < stats.size(); ++index) {
        read.at({stats[index], branch}).points = std::move(series[index]);
      }
    }
    return [this, viewer, read = std::move(read)] {
      if (viewer == cursor_->viewer()) {
        stretches_ = read;
        Q_EMIT arrived();
      }
    };
  });
}

std::optional<StatPoint> CalendarValues::planned(const StatName& stat, Turn turn) const {
  const auto found = planned_.find(stat);
  if (found == planned_.end() || turn > found->second.back().turn) {
    return std::nullopt;
  }
  const auto later = std::ranges::upper_bound(found->second, turn, {}, &StatPoint::turn);
  return later == found->second.begin() ? std::nullopt : std::optional(*(later - 1));
}

void CalendarValues::want_plans(const std::vector<StatName>& stats) {
  using Planned = std::map<StatName, std::vector<StatPoint>>;
  const auto take = [this, request = ++plans_request_](const Planned& found) {
    if (request != plans_request_ || found == planned_) {
      return;
    }
    planned_ = found;
    horizon_ = Turn(0);
    for (const auto& entry : planned_) {
      horizon_ = std::max(horizon_, entry.second.back().turn);
    }
    Q_EMIT plans_changed();
  };
  const FramePointer& frame = cursor_->frame();
  if (!frame || frame->viewer != cursor_->viewer() || frame->world->all(kinds::plan).empty()) {
    take({});
    return;
  }
  document_->read(this, "plans", [take, stats, world = frame->world](Match& /*match*/) {
    Planned found;
    for (const StatName& stat : stats) {
      for (const auto& [turn, value] : planned_values(*world, stat.entity, stat.key)) {
        const StatPoint present{Turn(-1), world->get(stat.entity, stat.key)};
        found.try_emplace(stat, 1, present).first->second.push_back({turn, value});
      }
    }
    return [take, found] { take(found); };
  });
}

}  // namespace elsewhen::ide
