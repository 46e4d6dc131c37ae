#include "neighbourhood.h"

#include <algorithm>
#include <cstdlib>

namespace elsewhen::ide {
namespace {

constexpr std::int64_t shown_reach = 6;
constexpr std::int64_t read_reach = 9;

std::shared_ptr<const Chapter> read_chapter(Match& match, const Look& look, BranchId branch,
                                            Turn turn) {
  const std::vector<Move> moves = match.history().moves(branch, turn);
  if (!is_short(moves)) {
    return nullptr;
  }
  Chapter chapter{std::make_shared<const TurnRecord>(match.history().turn(branch, turn))};
  const TurnRecord& record = *chapter.record;
  const World& world = match.world_at({branch, turn, record.last_tick()});
  chapter.headlines = headlines_of(look, world, record);
  for (std::size_t effect = 1; effect <= record.effects.size(); ++effect) {
    chapter.sentences.push_back(quick_sentence(look, world, record, effect));
  }
  for (std::size_t tick = 1; tick <= record.changes.size(); ++tick) {
    if (const EntityId& entity = record.changes[tick - 1].entity;
        !chapter.titles.contains(entity)) {
      chapter.titles[entity] = title_at(look, world, record, tick);
    }
  }
  return std::make_shared<const Chapter>(std::move(chapter));
}

}  // namespace

bool is_short(const std::vector<Move>& moves) {
  const auto decisions = std::ranges::count(moves, MoveKind::decision, &Move::kind);
  const auto most_effects =
      16 * static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(decisions, 1, 16));
  return !moves.empty() && moves.back().last_effect <= most_effects &&
         moves.back().last_tick <= Tick(4000);
}

Neighbourhood::Neighbourhood(Document& document, QObject* parent)
    : QObject(parent), document_(&document) {
  connect(&document, &Document::history_changed, this, [this] {
    forget_outgrown();
    Q_EMIT grew();
  });
}

void Neighbourhood::forget_outgrown() {
  // Only the turn that was the branch's last can have gained moves.
  if (!known_.empty()) {
    const auto& [turn, chapter] = *known_.rbegin();
    if (chapter && chapter->record->moves.size() < document_->moves(branch_, turn).size()) {
      known_.erase(std::prev(known_.end()));
    }
  }
}

Neighbourhood::Chapters Neighbourhood::around(const Frame& frame) {
  const Turn now = frame.moment.turn;
  const bool same_branch = std::exchange(branch_, frame.moment.branch) == frame.moment.branch;
  std::erase_if(known_, [&](const auto& entry) {
    return !same_branch || std::abs(entry.first.number - now.number) > read_reach;
  });
  Chapters chapters;
  if (!is_short(frame.turn->moves)) {
    return chapters;
  }
  send_for_missing(frame);
  for (const std::int64_t way : {-1, 1}) {
    for (std::int64_t distance = 1; distance <= shown_reach; ++distance) {
      const auto found = known_.find(Turn(now.number + way * distance));
      if (found == known_.end() || !found->second) {
        break;
      }
      chapters.insert(way < 0 ? chapters.begin() : chapters.end(), found->second);
    }
  }
  return chapters;
}

void Neighbourhood::send_for_missing(const Frame& frame) {
  const std::int64_t now = frame.moment.turn.number;
  const Turn last = std::min(Turn(now + read_reach), document_->branch(branch_).tip.turn);
  std::vector<Turn> missing;
  for (Turn turn(std::max<std::int64_t>(now - read_reach, 0)); turn <= last; turn = turn.next()) {
    if (!known_.contains(turn)) {
      missing.push_back(turn);
    }
  }
  if (missing.empty()) {
    return;
  }
  document_->read(this, "turns",
                  [this, missing, branch = branch_, look = frame.game->look](Match& match) {
                    std::map<Turn, std::shared_ptr<const Chapter>> read;
                    for (const Turn turn : missing) {
                      read[turn] = read_chapter(match, look, branch, turn);
                    }
                    return [this, branch, read] {
                      if (branch == branch_) {
                        known_.insert(read.begin(), read.end());
                        forget_outgrown();
                        Q_EMIT grew();
                      }
                    };
                  });
}

}  // namespace elsewhen::ide
