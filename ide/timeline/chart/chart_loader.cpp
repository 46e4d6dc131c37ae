#include "chart_loader.h"

#include <algorithm>
#include <utility>

#include "ide/game_host.h"
#include "ide/viewing.h"

#include "branch_relatives.h"
#include "stat_names.h"

namespace elsewhen::ide {
namespace {

constexpr std::int64_t turns_a_piece = 20'000;
constexpr std::int64_t seen_turns_a_piece = 25;

Turn first_turn(const Document& document, BranchId branch, const std::vector<BranchId>& shown) {
  for (auto fork = document.branch(branch).fork; fork; fork = document.branch(fork->parent).fork) {
    if (std::ranges::binary_search(shown, fork->parent)) {
      return fork->turn_over ? fork->turn : std::max(fork->turn.previous(), Turn(0));
    }
  }
  return Turn(0);
}

}  // namespace

std::optional<double> ChartLine::value_at(Turn turn) const {
  const auto later = std::ranges::upper_bound(points, turn, {}, &LinePoint::turn);
  return later == points.begin() || turn > last ? std::nullopt : (later - 1)->value;
}

ChartLoader::ChartLoader(Document& document, QObject* parent)
    : QObject(parent), document_(&document), lane_(std::make_unique<Lane>(this)) {
  connect(&document, &Document::history_changed, this, [this] { history_changed_ = true; });
}

void ChartLoader::show(const StatName& stat, BranchId around) {
  if (std::exchange(stat_, stat) != stat) {
    lines_.clear();
    read_until_.clear();
  }
  // Going from one line to another leaves the choice of lines alone.
  if (std::exchange(history_changed_, false) ||
      std::ranges::find(lines_, around, &ChartLine::branch) == lines_.end() ||
      std::ranges::any_of(lines_, [&](const ChartLine& line) {
        return line.branch != around && document_->branch(line.branch).label.hidden;
      })) {
    choose_lines(around);
    load_next();
    Q_EMIT changed();
  }
}

void ChartLoader::view_as(const std::optional<EntityId>& viewer) {
  viewer_ = viewer;
  stat_.reset();
  lines_.clear();
  read_until_.clear();
  candidates_ = 0;
  ++request_;
  Q_EMIT changed();
}

void ChartLoader::choose_lines(BranchId around) {
  std::vector<BranchId> shown = nearby_branches(*document_, around, viewer_.has_value());
  candidates_ = shown.size();
  shown.resize(std::min(shown.size(), most_lines));
  std::ranges::sort(shown);

  std::vector<ChartLine> known = std::exchange(lines_, {});
  for (const BranchId branch : shown) {
    const Turn first = first_turn(*document_, branch, shown);
    const auto old = std::ranges::find(known, branch, &ChartLine::branch);
    if (old != known.end() && old->first == first) {
      lines_.push_back(std::move(*old));
    } else {
      lines_.push_back({branch, first, first});
      read_until_.erase(branch);
      ++request_;
    }
  }
}

void ChartLoader::load_next() {
  const auto due = std::ranges::find_if(lines_, [this](const ChartLine& line) {
    const auto read = read_until_.find(line.branch);
    return read == read_until_.end() || read->second < document_->branch(line.branch).tip;
  });
  if (loading_ || due == lines_.end() || !stat_) {
    return;
  }
  loading_ = true;
  // The last turn is read again, as it may have gained moves.
  const Time tip = document_->branch(due->branch).tip;
  const std::int64_t piece = viewer_ ? seen_turns_a_piece : turns_a_piece;
  const Time goal = std::min(tip, Time{Turn(due->last.number + piece), Tick(0)});
  lane_->post(
      this,
      [this, file = document_->file(), stat = *stat_, branch = due->branch, first = due->last, goal,
       viewer = viewer_, request = request_]() -> Lane::Sequel {
        if (!match_) {
          match_ = Match::open(file, Access::read, game_host());
        }
        std::vector<LinePoint> points;
        const auto series = series_as(*match_, branch, {stat}, first, goal.turn, viewer);
        for (const auto& [turn, value] : series.front()) {
          points.push_back(
              {turn, value.is_number() ? std::optional(value.as_real()) : std::nullopt});
        }
        return [this, request, branch, goal, points = std::move(points)] {
          take(branch, goal, request == request_ ? points : std::vector<LinePoint>());
        };
      },
      [this, branch = due->branch, tip](const std::exception& failure) {
        document_->problems().add(problem_from(failure));
        read_until_[branch] = tip;
        take(branch, tip, {});
      });
}

void ChartLoader::take(BranchId branch, const Time& reached, const std::vector<LinePoint>& points) {
  loading_ = false;
  const auto line = std::ranges::find(lines_, branch, &ChartLine::branch);
  if (line != lines_.end() && !points.empty()) {
    std::vector<LinePoint>& all = line->points;
    all.erase(std::ranges::lower_bound(all, points.front().turn, {}, &LinePoint::turn), all.end());
    const bool repeats = !all.empty() && all.back().value == points.front().value;
    all.insert(all.end(), points.begin() + (repeats ? 1 : 0), points.end());
    line->last = reached.turn;
    read_until_[branch] = reached;
  }
  load_next();
  Q_EMIT changed();
}

}  // namespace elsewhen::ide
