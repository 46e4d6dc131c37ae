#include <algorithm>
#include <bit>
#include <iterator>
#include <set>

#include <gmock/gmock.h>

#include "elsewhen/value_json.h"

#include "naive_history.h"
#include "outsider.h"
#include "support/files.h"

namespace elsewhen::test {
namespace {

/// Rows as text, in which 1 and 1.0, and 0.0 and -0.0, differ.
using Lines = std::multiset<std::string>;

std::string line_of(const SqlRow& row) {
  std::string line;
  for (const SqlCell& cell : row) {
    if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
      line += std::to_string(*integer);
    } else if (const auto* real = std::get_if<double>(&cell)) {
      line += "real:" + std::to_string(std::bit_cast<std::uint64_t>(*real));
    } else if (const auto* text = std::get_if<std::string>(&cell)) {
      line += "'" + *text + "'";
    }
    line += '|';
  }
  return line;
}

void expect_rows(Outsider& sql, const std::string& query, const Lines& expected) {
  Lines actual;
  for (const SqlRow& row : sql.rows(query)) {
    actual.insert(line_of(row));
  }
  std::vector<std::string> different;
  std::ranges::set_symmetric_difference(actual, expected, std::back_inserter(different));
  EXPECT_THAT(different, testing::IsEmpty()) << query;
}

SqlCell shown(const Value& value) {
  switch (value.type()) {
    case ValueType::nil:
      return {};
    case ValueType::boolean:
      return std::int64_t{value.as_boolean() ? 1 : 0};
    case ValueType::integer:
      return value.as_integer();
    case ValueType::real:
      return value.as_real();
    case ValueType::text:
    case ValueType::entity:
      return std::string(value.view());
    default:
      return to_json(value);
  }
}

SqlCell type_of(const Value& value) {
  return std::string(type_name(value.type()));
}

SqlCell text_or_null(std::string_view text) {
  return text.empty() ? SqlCell() : SqlCell(std::string(text));
}

/// What the views should hold, worked out from the naive branches alone.
struct ExpectedViews {
  explicit ExpectedViews(const std::vector<NaiveBranch>& all) : model(all) {
    for (const NaiveBranch& branch : model) {
      add_branch(branch.branch);
      Stats stats;
      for (const NaiveBranch::TurnCopy& turn : branch.turns) {
        add_moves(branch.branch, turn);
        add_changes(branch.branch, turn, stats);
        add_state(branch.branch, turn.record, stats);
      }
    }
  }

  const std::string& name(BranchId id) const {
    return model.at(static_cast<std::size_t>(id.number) - 1).branch.label.name;
  }

  void add_branch(const Branch& branch) {
    const auto& fork = branch.fork;
    branches.insert(line_of({branch.label.name, fork ? SqlCell(name(fork->parent)) : SqlCell(),
                             fork ? SqlCell(fork->turn.number) : SqlCell(),
                             fork ? SqlCell(fork->tick.number) : SqlCell(), branch.tip.turn.number,
                             std::string(made_by_name(branch.made_by)),
                             text_or_null(branch.label.colour), shown(branch.label.hidden)}));
  }

  void add_moves(const Branch& branch, const NaiveBranch::TurnCopy& turn) {
    const TurnRecord& record = turn.record;
    for (std::size_t i = 0; i < record.moves.size(); ++i) {
      const Move& move = record.moves[i];
      const std::string row =
          line_of({branch.label.name, record.turn.number, static_cast<std::int64_t>(i + 1),
                   std::string(kind_name(move.kind)), move.player ? shown(*move.player) : SqlCell(),
                   text_or_null(move.notation), shown(move.choice), type_of(move.choice),
                   to_hex(move.hash)});
      line.insert(row);
      if (turn.recorded_on[i] == branch.id) {
        moves.insert(row);
      }
    }
    turns.insert(
        line_of({branch.label.name, record.turn.number, to_hex(record.moves.back().hash)}));
  }

  void add_changes(const Branch& branch, const NaiveBranch::TurnCopy& turn, Stats& stats) {
    const TurnRecord& record = turn.record;
    for (Tick tick(1); tick <= record.last_tick(); tick = tick.next()) {
      const Change& change = record.change_at(tick);
      stats[{change.entity.str(), change.key.str()}] = change.new_value;
      const std::size_t move = record.move_of(change.effect);
      const BranchId source = turn.recorded_on[move - 1];
      const std::string row =
          line_of({branch.label.name, record.turn.number, tick.number, change.entity.str(),
                   change.key.str(), shown(change.old_value), shown(change.new_value),
                   type_of(change.old_value), type_of(change.new_value)});
      history.insert(row + line_of({name(source)}));
      if (change.entity == EntityId("007") && record.turn >= Turn(2) && record.turn <= Turn(90)) {
        some_history.insert(row + line_of({name(source)}));
      }
      if (source == branch.id) {
        const Effect& effect = record.effects[change.effect - 1];
        changes.insert(row);
        explained.insert(
            row + line_of({static_cast<std::int64_t>(move), text_or_null(effect.rule.view()),
                           text_or_null(effect.card.view()), text_or_null(effect.source.view()),
                           text_or_null(effect.event.view()), text_or_null(effect.subject.view()),
                           first_tick_of(record, effect.parent)}));
      }
    }
  }

  static SqlCell first_tick_of(const TurnRecord& record, std::size_t effect) {
    const auto found = std::ranges::find(record.changes, effect, &Change::effect);
    return found == record.changes.end() ? SqlCell() : found - record.changes.begin() + 1;
  }

  void add_state(const Branch& branch, const TurnRecord& record, const Stats& stats) {
    for (const auto& [slot, value] : stats) {
      if (!value.is_nil()) {
        const std::string row = line_of({branch.label.name, record.turn.number, slot.first,
                                         slot.second, shown(value), type_of(value)});
        state.insert(row);
        if (slot.first == "007" && record.turn >= Turn(2) && record.turn <= Turn(90)) {
          some_state.insert(row);
        }
      }
    }
  }

  const std::vector<NaiveBranch>& model;
  Lines branches, turns, state, some_state, history, some_history, changes, explained, moves, line;
};

void expect_views(Outsider& sql, const ExpectedViews& views) {
  const std::string change = "c.branch, c.turn, tick, entity, key, old, new, old_type, new_type";
  const std::string move =
      "branch, turn, number, kind, player, notation, choice, choice_type, hash";
  const std::string some = " WHERE entity = '007' AND turn BETWEEN 2 AND 90";
  expect_rows(sql,
              "SELECT branch, parent, fork_turn, fork_tick, last_turn, made_by, colour, hidden "
              "FROM branches",
              views.branches);
  expect_rows(sql, "SELECT * FROM turns", views.turns);
  expect_rows(sql, "SELECT * FROM state", views.state);
  expect_rows(sql, "SELECT * FROM state" + some, views.some_state);
  expect_rows(sql, "SELECT s.* FROM turns JOIN state s USING (branch, turn)", views.state);
  expect_rows(sql, "SELECT " + change + ", recorded_on FROM history c", views.history);
  expect_rows(sql, "SELECT " + change + ", recorded_on FROM history c" + some, views.some_history);
  expect_rows(sql, "SELECT " + change + " FROM changes c", views.changes);
  expect_rows(sql, "SELECT " + move + " FROM moves", views.moves);
  expect_rows(sql, "SELECT " + move + " FROM line", views.line);
  expect_rows(sql,
              "SELECT " + change +
                  ", number, rule, card, source, event, subject, "
                  "(SELECT min(tick) FROM changes WHERE effect = e.parent) "
                  "FROM moves JOIN effects e USING (move) JOIN changes c USING (effect)",
              views.explained);
  expect_rows(sql,
              "SELECT " + change +
                  ", c.recorded_on FROM history c JOIN effects e USING (effect) "
                  "JOIN line l ON l.move = e.move AND l.branch = c.branch",
              views.history);
}

void expect_moment(const History& history, RandomWriter& writer) {
  const Moment moment = writer.some_moment();
  SCOPED_TRACE(testing::Message() << "branch " << moment.branch.number << " at "
                                  << moment.turn.number << "." << moment.tick.number);
  const NaiveBranch& line =
      writer.branches().at(static_cast<std::size_t>(moment.branch.number) - 1);
  const TurnRecord& record = line.turns.at(static_cast<std::size_t>(moment.turn.number)).record;
  EXPECT_EQ(history.turn(moment.branch, moment.turn), record);
  EXPECT_EQ(history.moves(moment.branch, moment.turn), record.moves);
  EXPECT_EQ(stats_at(history, moment), line.stats_at(moment.time()));
  const EntityId entity = writer.some_entity();
  const Key key = writer.some_key();
  EXPECT_EQ(history.last_change(moment, entity, key), line.last_change(moment.time(), entity, key));
  for (const Turn first : {Turn(0), Turn(moment.turn.number / 2), moment.turn}) {
    EXPECT_EQ(history.values(moment, entity, key, first),
              line.values(moment.time(), entity, key, first));
  }
}

void expect_tree(const History& history, const std::vector<NaiveBranch>& model) {
  const std::vector<Branch> branches = history.branches();
  ASSERT_EQ(branches.size(), model.size());
  for (std::size_t i = 0; i < model.size(); ++i) {
    const Branch& expected = model[i].branch;
    const Branch& actual = branches[i];
    EXPECT_EQ(std::tie(actual.id, actual.label, actual.made_by, actual.fork, actual.tip),
              std::tie(expected.id, expected.label, expected.made_by, expected.fork, expected.tip));
    EXPECT_EQ(history.find_branch(expected.label.name), expected.id);
    if (const auto& fork = expected.fork) {
      EXPECT_THAT(history.forks_at({fork->parent, fork->turn, fork->tick}),
                  testing::Contains(expected.id));
    }
  }
}

class RandomHistory : public testing::TestWithParam<unsigned> {};

TEST_P(RandomHistory, ReadsAndViewsAgreeWithBranchesThatCopyEverything) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder / "match.db";
  RandomWriter writer(GetParam());
  auto history = create_match_file(file, false);
  writer.add_root(*history);
  writer.commit(*history);
  for (int step = 0; step < 70 && !HasFailure(); ++step) {
    writer.write_something(*history);
    const std::size_t roll = writer.below(30);
    if (roll < 12) {
      writer.commit(*history);
    } else if (roll == 12) {
      history->abandon();
      writer.forget_uncommitted();
    } else if (roll == 13) {
      history.reset();
      history = open_match_file(file, Access::write);
      writer.forget_uncommitted();
    } else if (roll < 22) {
      expect_moment(*history, writer);
    }
  }
  writer.commit(*history);

  const auto reader = open_match_file(file, Access::read);
  expect_tree(*reader, writer.branches());
  for (int i = 0; i < 150 && !HasFailure(); ++i) {
    expect_moment(*reader, writer);
  }
  for (const Flaw& flaw : reader->audit()) {
    ADD_FAILURE() << flaw.what;
  }
  EXPECT_TRUE(adds_up(*reader));
  const ExpectedViews views(writer.branches());
  Outsider sql(file);
  expect_views(sql, views);
  sql.exec("ANALYZE");
  expect_views(sql, views);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomHistory, testing::Range(1U, 6U));

}  // namespace
}  // namespace elsewhen::test
