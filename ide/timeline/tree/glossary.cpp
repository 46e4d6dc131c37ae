#include "glossary.h"

#include <algorithm>
#include <array>

#include <QDeadlineTimer>

#include "elsewhen/error.h"
#include "elsewhen/secrets.h"

#include "ide/game_host.h"
#include "ide/text.h"
#include "ide/viewing.h"

namespace elsewhen::ide {
namespace {

constexpr Key round_key{"round"};
constexpr Key phase_key{"phase"};

bool is_decision(const Move& move) {
  return move.kind == MoveKind::decision;
}

bool has_nothing_to_gloss(const History& history, const Moment& tip) {
  return std::ranges::none_of(
      std::array{round_key, phase_key, checkpoint_key, keys::questions, keys::together},
      [&](const Key& key) { return history.last_change(tip, world_entity, key).has_value(); });
}

/// A stat of the world at a tick of the record, given the world at the record's end.
Value value_at(const World& end, const TurnRecord& record, Tick tick, const Key& key) {
  const auto next = std::find_if(
      record.changes.begin() + tick.number, record.changes.end(),
      [&key](const Change& change) { return change.key == key && change.entity == world_entity; });
  return next == record.changes.end() ? end.get(world_entity, key) : next->old_value;
}

QStringList stage_at(const World& end, const TurnRecord& record, Tick tick) {
  QStringList parts;
  for (const Key& key : {round_key, phase_key}) {
    const Value value = value_at(end, record, tick, key);
    if (value.is(ValueType::integer)) {
      parts << to_qt(key) + ' ' + QString::number(value.as_integer());
    } else if (value.is(ValueType::text)) {
      parts << to_qt(value.view()).left(60).simplified();
    }
  }
  return parts;
}

Gloss gloss_of_decision(const World& end, const TurnRecord& record, std::size_t index,
                        const Look& look) {
  const Move& move = record.moves[index];
  const Tick start = index == 0 ? Tick(0) : record.moves[index - 1].last_tick;
  Gloss gloss{.text = to_qt(move.notation), .stage = stage_at(end, record, start)};
  if (!value_at(end, record, start, keys::questions).is_nil()) {
    gloss.mark = Gloss::Mark::answer;
    gloss.text = to_qt(look.decision(end, record, index + 1));
  } else if (!value_at(end, record, start, keys::together).is_nil()) {
    gloss.mark = Gloss::Mark::sealed;
  }
  gloss.text = gloss.text.left(200).simplified();
  return gloss;
}

}  // namespace

Glossary::Glossary(Cursor& cursor, QObject* parent)
    : QObject(parent), cursor_(&cursor), lane_(std::make_unique<Lane>(this)) {
  connect(&cursor, &Cursor::viewer_changed, this, [this] {
    entries_.clear();
    plain_.clear();
  });
  connect(&cursor, &Cursor::frame_changed, this, &Glossary::send);
}

Glossary::~Glossary() {
  stopped_ = true;
}

std::optional<Gloss> Glossary::of(BranchId branch, const TreeNode& node) const {
  const auto found = entries_.find({branch, node.end.turn});
  if (found == entries_.end()) {
    return std::nullopt;
  }
  const Entry& entry = found->second;
  Gloss gloss{.stage = node.kind == MoveKind::edit ? QStringList() : entry.end.stage};
  if (node.kind == MoveKind::decision) {
    const auto later = entry.decisions.upper_bound(node.end.tick);
    if (later == entry.decisions.begin() || node.end.tick > entry.last_tick) {
      return std::nullopt;
    }
    gloss = std::prev(later)->second;
  }
  gloss.is_checkpoint = entry.end.is_checkpoint && node.end.tick == entry.last_tick;
  return gloss;
}

void Glossary::want(std::set<Page> pages) {
  constexpr std::size_t most_kept = 2000;
  wanted_ = std::move(pages);
  if (entries_.size() > most_kept) {
    std::erase_if(entries_, [this](const auto& entry) { return !wanted_.contains(entry.first); });
  }
  send();
}

/// Each with its branch's tip.
std::map<Glossary::Page, Time> Glossary::missing() const {
  std::map<Page, Time> due;
  for (const Page& page : wanted_) {
    const Time tip = cursor_->document().branch(page.first).tip;
    const auto is_current = [&](const Time& read) {
      return read == tip || read.turn > page.second;
    };
    const auto known = entries_.find(page);
    const auto plain = plain_.find(page.first);
    if ((known == entries_.end() || !is_current(known->second.tip)) &&
        (plain == plain_.end() || plain->second != tip)) {
      due[page] = tip;
    }
  }
  return due;
}

void Glossary::send() {
  if (reading_ || !cursor_->frame()) {
    return;
  }
  const std::map<Page, Time> due = missing();
  if (due.empty()) {
    return;
  }
  reading_ = true;
  const auto take = [this, viewer = cursor_->viewer()](const Harvest& harvest) {
    reading_ = false;
    if (viewer == cursor_->viewer()) {
      for (const auto& [page, entry] : harvest.entries) {
        entries_[page] = entry;
      }
      for (const auto& [branch, tip] : harvest.plain) {
        plain_[branch] = tip;
      }
    }
    if (!harvest.entries.empty()) {
      Q_EMIT grew();
    }
    send();
  };
  lane_->post(
      this,
      [this, take, due, file = cursor_->document().file(), game = cursor_->frame()->game,
       viewer = cursor_->viewer()]() -> Lane::Sequel {
        return [take, harvest = read(file, due, game->look, viewer)] { take(harvest); };
      },
      // Going to such a turn is what reports its damage.
      [take, first = *due.begin()](const std::exception& /*failure*/) {
        take({.entries = {{first.first, {.tip = first.second}}}});
      });
}

Glossary::Harvest Glossary::read(const std::filesystem::path& file, const std::map<Page, Time>& due,
                                 const Look& look, const std::optional<EntityId>& viewer) {
  if (!match_) {
    const GameHost host = game_host([this] { return stopped_.load(); });
    match_ = Match::open(file, Access::read, host);
  }
  Harvest harvest;
  const QDeadlineTimer deadline(std::chrono::milliseconds(100));
  for (const auto& [page, tip] : due) {
    const BranchId branch = page.first;
    if (!viewer && (harvest.plain.contains(branch) ||
                    has_nothing_to_gloss(match_->history(), moment_on(branch, tip)))) {
      harvest.plain[branch] = tip;
      continue;
    }
    Entry& entry = harvest.entries[page];
    try {
      entry = read_turn(*match_, page, look, viewer);
    } catch (const Error&) {
      entry = {};  // Going to that turn is what reports a facade that fails.
    }
    entry.tip = tip;
    if (deadline.hasExpired()) {
      break;
    }
  }
  return harvest;
}

Glossary::Entry Glossary::read_turn(Match& match, const Page& page, const Look& look,
                                    const std::optional<EntityId>& viewer) {
  const auto& [branch, turn] = page;
  const std::vector<Move> truth = match.history().moves(branch, turn);
  Entry entry{.tip = {}, .last_tick = truth.empty() ? Tick(0) : truth.back().last_tick};
  const Moment end{branch, turn, entry.last_tick};
  TurnRecord record;
  if (std::ranges::any_of(truth, is_decision)) {
    record = viewer ? turn_as(match, end, *viewer).record : match.history().turn(branch, turn);
  }
  const World seen = viewer ? world_as(match, end, *viewer) : World();
  const World& world = viewer ? seen : match.world_at(end);
  entry.end = {.stage = stage_at(world, record, record.last_tick()),
               .is_checkpoint = world.get(world_entity, checkpoint_key) == Value(turn.number)};
  auto real = truth.begin();
  for (std::size_t index = 0; index < record.moves.size(); ++index) {
    real = std::find_if(real, truth.end(), is_decision);
    if (is_decision(record.moves[index]) && real != truth.end()) {
      entry.decisions[real->last_tick] = gloss_of_decision(world, record, index, look);
      ++real;
    }
  }
  return entry;
}

}  // namespace elsewhen::ide
