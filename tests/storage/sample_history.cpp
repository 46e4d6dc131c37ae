#include "sample_history.h"

#include <stdexcept>

#include "elsewhen/error.h"

namespace elsewhen::test {

TurnBuilder& TurnBuilder::set(const Text& entity, const Key& key, const Value& old_value,
                              const Value& new_value) {
  record_.effects.push_back({.rule = "wander", .card = "step", .subject = EntityId(entity)});
  record_.changes.push_back({EntityId(entity), key, old_value, new_value, record_.effects.size()});
  return *this;
}

TurnRecord TurnBuilder::end(MoveKind kind) {
  record_.moves = {{.kind = kind,
                    .last_effect = record_.effects.size(),
                    .last_tick = record_.last_tick(),
                    .hash = static_cast<Hash>(record_.turn.number),
                    .turn_over = true}};
  return record_;
}

BranchId add_walkers(History& history, const std::string& name, int walkers) {
  TurnBuilder setup(0);
  for (int i = 1; i <= walkers; ++i) {
    const std::string walker = "w" + std::to_string(i);
    setup.set(walker, "kind", nil, "thing").set(walker, "energy", nil, 0);
  }
  const BranchId root = history.add_branch({.name = name}, MadeBy::play, std::nullopt);
  history.append(root, setup.end(MoveKind::setup), 0);
  return root;
}

TurnRecord walk(std::int64_t turn, int walkers) {
  TurnBuilder builder(turn);
  for (int i = 1; i <= walkers; ++i) {
    builder.set("w" + std::to_string(i), "energy", turn - 1, turn);
  }
  return builder.end();
}

void write_walkers(const std::filesystem::path& file, int walkers, std::int64_t turns) {
  const auto history = create_match_file(file, true);
  add_walkers(*history, "main", walkers);
  for (std::int64_t turn = 1; turn <= turns; ++turn) {
    history->append(main_branch, walk(turn, walkers), 0);
  }
  history->commit();
}

ForkPoint end_of(const History& history, BranchId branch, std::int64_t turn) {
  const std::vector<Move> moves = history.moves(branch, Turn(turn));
  const Move& last = moves.back();
  return {branch, Turn(turn), last.last_tick, moves.size(), last.last_effect, last.hash, true};
}

Stats stats_at(const History& history, const Moment& moment) {
  Stats stats;
  history.read_state(moment, [&](const EntityId& entity, const Key& key, Value value) {
    if (!stats.emplace(std::pair(entity.str(), key.str()), std::move(value)).second) {
      throw std::logic_error("a stat was read twice");
    }
  });
  return stats;
}

bool adds_up(const History& history) {
  RecordTally tally;
  try {
    for (const Branch& branch : history.branches()) {
      for (Turn turn = branch.fork ? branch.fork->turn : Turn(0); turn <= branch.tip.turn;
           turn = turn.next()) {
        history.tallied_turn(branch.id, turn, tally);
      }
    }
  } catch (const Error&) {
    return false;
  }
  return history.expected_tally([] { return false; }) == tally;
}

}  // namespace elsewhen::test
