#include "calendar_values.h"

#include <algorithm>
#include <utility>

namespace elsewhen::ide {

CalendarValues::CalendarValues(Document& document, QObject* parent)
    : QObject(parent), document_(&document) {}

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
  constexpr std::int64_t around = 60;
  if (std::ranges::all_of(sources, [&](const Source& each) { return has(each, first, last); })) {
    return;
  }
  std::map<Source, Stretch> wanted;
  for (const Source& source : sources) {
    wanted[source] = {.first = Turn(std::max<std::int64_t>(first.number - around, 0)),
                      .until = std::min(document_->branch(source.second).tip,
                                        Time{Turn(last.number + around), Tick(0)})};
  }
  document_->read(this, "values", [this, wanted](Match& match) {
    std::map<Source, Stretch> read = wanted;
    for (auto& [source, stretch] : read) {
      stretch.points = stat_series(match, source.second, source.first.entity, source.first.key,
                                   stretch.first, stretch.until.turn);
    }
    return [this, read = std::move(read)] {
      stretches_ = read;
      Q_EMIT arrived();
    };
  });
}

}  // namespace elsewhen::ide
