#include <algorithm>
#include <random>

#include <gmock/gmock.h>

#include "elsewhen/match.h"
#include "elsewhen/value_json.h"
#include "elsewhen/verify.h"

#include "naive_match.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/games.h"
#include "support/sql.h"

namespace elsewhen::test {
namespace {

NaiveWorld copy_of(const World& world) {
  NaiveWorld stats;
  for (const EntityId& entity : world.entities()) {
    for (const auto& [key, value] : world.stats(entity)) {
      stats[{entity, key}] = value;
    }
  }
  return stats;
}

/// A value and its type, as the views show them.
std::string in_sql(const Value& value) {
  std::string text = to_label(value);
  if (value.is(ValueType::boolean)) {
    text = value.as_boolean() ? "1" : "0";
  } else if (value.is(ValueType::list) || value.is(ValueType::map)) {
    text = to_json(value);
  }
  return text + "|" + std::string(type_name(value.type()));
}

/// Does the same random things to a match and to a naive model of it.
class Model : public testing::TestWithParam<unsigned> {
protected:
  Model() {
    match_ = Match::create(file_);
    const Moment start = match_->start(lua_game(cells_game), {});
    lines_.emplace(start.branch, NaiveLine({start.time(), copy_of(match_->world_at(start))}));
  }

  void act_at_random() {
    const auto& [branch, line] =
        *std::next(lines_.begin(), static_cast<long>(below(lines_.size())));
    const std::size_t last = line.snapshots().size() - 1;
    const std::size_t index = below(3) == 0 ? below(last + 1) : last;
    const Time time = line.snapshots()[index].time;
    const Moment at{branch, time.turn, time.tick};
    NaiveLine after = line.up_to(index);
    const Time start = after.tip().time;

    const std::size_t deed = below(20);
    if (deed < 8) {
      const std::string move = below(2) == 0 ? "pass" : "flip c" + std::to_string(1 + below(3));
      after.play(move);
      record(at, start, match_->play(at, {move}), after, index != last);
    } else if (deed < 12) {
      const Assignment assignment = random_edit(after);
      after.edit(assignment);
      record(at, start, match_->edit(at, {assignment}), after, index != last);
    } else if (deed < 14 && after.step()) {
      record(at, start, match_->step(at), after, index != last);
    } else if (deed < 14) {
      EXPECT_EQ(error_from([&] { match_->step(at); }).kind(), ErrorKind::illegal_move);
    } else if (deed == 14) {
      record(at, start, match_->fork(at, ""), after, true);
    } else if (deed == 15) {
      reopen();
    } else {
      ASSERT_EQ(copy_of(match_->world_at(at)), line.snapshots()[index].stats) << match_->name(at);
    }
  }

  void reopen() {
    match_.reset();
    match_ = Match::open(file_, Access::write);
  }

  void expect_every_tick_to_agree() {
    for (const auto& [branch, line] : lines_) {
      ASSERT_EQ(match_->history().branch(branch).tip, line.tip().time);
      for (const Snapshot& snapshot : line.snapshots()) {
        const Moment at{branch, snapshot.time.turn, snapshot.time.tick};
        ASSERT_EQ(copy_of(match_->world_at(at)), snapshot.stats) << match_->name(at);
      }
    }
  }

  void expect_the_state_view_to_agree() {
    std::vector<std::string> expected;
    for (const auto& [branch, line] : lines_) {
      std::map<Turn, const NaiveWorld*> ends;
      for (const Snapshot& snapshot : line.snapshots()) {
        ends[snapshot.time.turn] = &snapshot.stats;
      }
      const std::string name = match_->history().branch(branch).label.name;
      for (const auto& [turn, stats] : ends) {
        for (const auto& [slot, value] : *stats) {
          expected.push_back(name + "|" + std::to_string(turn.number) + "|" + slot.first.str() +
                             "|" + slot.second.str() + "|" + in_sql(value));
        }
      }
    }
    std::vector<std::string> rows =
        sql(file_, "SELECT branch, turn, entity, key, value, type FROM state");
    std::ranges::sort(expected);
    std::ranges::sort(rows);
    EXPECT_EQ(rows, expected);
  }

  Match& match() { return *match_; }
  std::size_t branches() const { return lines_.size(); }

private:
  std::size_t below(std::size_t count) { return random_() % count; }

  Assignment random_edit(const NaiveLine& line) {
    const std::array names{"c1", "c2", "c3", "p1", "p2", "box"};
    const EntityId entity(names.at(below(names.size())));
    const bool is_place = entity.view().starts_with('p');
    if (!line.exists(entity)) {
      return {entity, "kind", is_place ? "place" : "thing"};
    }
    if (below(5) == 0) {
      return {entity, "kind", nil};
    }
    if (const EntityId place(below(2) == 0 ? "p1" : "p2");
        !is_place && line.exists(place) && below(3) == 0) {
      return {entity, "location", place};
    }
    const std::array<Value, 9> values{nil,
                                      true,
                                      1,
                                      1.0,
                                      "1",
                                      EntityId("c1"),
                                      "it's \"long\" text, with ♞ and |",
                                      Value::list({1, EntityId("p1")}),
                                      Value::map({{"k", 0.5}})};
    return {entity, below(2) == 0 ? "mark" : "note", values.at(below(values.size()))};
  }

  void record(const Moment& at, const Time& start, const Outcome& outcome, const NaiveLine& after,
              bool leaves_the_branch) {
    ASSERT_EQ(outcome.start.time(), start) << match_->name(at);
    ASSERT_EQ(outcome.end.time(), after.tip().time) << match_->name(at);
    ASSERT_EQ(copy_of(match_->world_at(outcome.end)), after.tip().stats);
    if (outcome.followed) {
      ASSERT_TRUE(leaves_the_branch);
      return;
    }
    ASSERT_EQ(outcome.forked, leaves_the_branch);
    ASSERT_EQ(lines_.contains(outcome.end.branch), !leaves_the_branch);
    lines_.insert_or_assign(outcome.end.branch, after);
  }

  ScratchFolder folder_;
  std::filesystem::path file_ = folder_ / "model.db";
  std::optional<Match> match_;
  std::map<BranchId, NaiveLine> lines_;
  std::mt19937 random_{GetParam()};
};

TEST_P(Model, TheEngineTheReopenedFileAndTheStateViewAllAgreeWithIt) {
  for (int act = 0; act < 150; ++act) {
    ASSERT_NO_FATAL_FAILURE(act_at_random()) << "act " << act;
  }
  EXPECT_GT(branches(), 10);
  expect_the_state_view_to_agree();
  reopen();
  expect_every_tick_to_agree();
  for (const Flaw& flaw : verify(match()).flaws) {
    ADD_FAILURE() << flaw.what << " at " << (flaw.moment ? match().name(*flaw.moment) : "");
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Model, testing::Range(1U, 9U));

}  // namespace
}  // namespace elsewhen::test
