#include "elsewhen/timeline.h"

#include "match_fixture.h"

namespace elsewhen::test {
namespace {

/// A real history that counts the records which are read from it.
class CountingHistory final : public History {
public:
  explicit CountingHistory(const History& real) : real_(&real) {}

  std::size_t take_count() { return std::exchange(count_, 0); }

  TurnRecord turn(BranchId branch, Turn turn) const override {
    TurnRecord record = real_->turn(branch, turn);
    count_ += record.changes.size();
    return record;
  }
  std::vector<Move> moves(BranchId branch, Turn turn) const override {
    ++count_;
    return real_->moves(branch, turn);
  }
  void read_state(const Moment& moment, const StatReader& read) const override {
    real_->read_state(moment, [&](const EntityId& entity, const Key& key, const Value& value) {
      ++count_;
      read(entity, key, value);
    });
  }
  Branch branch(BranchId id) const override { return real_->branch(id); }

  MOCK_METHOD(std::vector<Branch>, branches, (), (const, override));
  MOCK_METHOD(std::optional<BranchId>, find_branch, (std::string_view), (const, override));
  MOCK_METHOD(std::vector<BranchId>, forks_at, (const Moment&), (const, override));
  MOCK_METHOD(BranchId, add_branch, (const BranchLabel&, MadeBy, const std::optional<ForkPoint>&),
              (override));
  MOCK_METHOD(void, relabel, (BranchId, const BranchLabel&), (override));
  MOCK_METHOD(std::optional<Time>, last_change, (const Moment&, const EntityId&, const Key&),
              (const, override));
  MOCK_METHOD((std::vector<std::pair<Turn, Value>>), values,
              (const Moment&, const EntityId&, const Key&, Turn), (const, override));
  MOCK_METHOD(void, append, (BranchId, const TurnRecord&, std::size_t), (override));
  MOCK_METHOD(void, add_rules, (const RuleSource&), (override));
  MOCK_METHOD(std::optional<RuleSource>, rules, (std::string_view), (const, override));
  MOCK_METHOD(std::vector<Note>, notes, (BranchId), (const, override));
  MOCK_METHOD(NoteId, add_note, (const Note&), (override));
  MOCK_METHOD(void, rewrite_note, (NoteId, std::string_view), (override));
  MOCK_METHOD(void, remove_note, (NoteId), (override));
  MOCK_METHOD(void, commit, (), (override));
  MOCK_METHOD(void, abandon, (), (override));
  MOCK_METHOD(std::vector<Flaw>, audit, (), (const, override));
  MOCK_METHOD(TurnRecord, tallied_turn, (BranchId, Turn, RecordTally&), (const, override));
  MOCK_METHOD(std::optional<RecordTally>, expected_tally, (const std::function<bool()>&),
              (const, override));
  MOCK_METHOD(std::unique_ptr<History>, another_reader, (), (const, override));

private:
  const History* real_;
  mutable std::size_t count_ = 0;
};

using Seeking = InAFile;

TEST_F(Seeking, ReadsAboutAsMuchAsTheDistanceOrTheWorldWhicheverIsLess) {
  start(std::string(counters) + R"(
    game.action("pad", "", function(self, world)
      for i = 1, world.turn == 1 and 1000 or 0 do self["pad" .. i] = i end
    end)
    game.rule("pad", { actions = { "pad" } }))");
  run("main", 2000);
  run(name(set("main@1998", "c1", "total", 0, "alt")), 2);

  CountingHistory history(match->history());
  elsewhen::Timeline timeline(history);
  const auto cost_of_going_to = [&](const char* moment) {
    timeline.seek(at(moment));
    EXPECT_EQ(timeline.world().hash(), match->world_at(at(moment)).hash());
    return history.take_count();
  };
  const std::size_t world = cost_of_going_to("main");
  EXPECT_NEAR(static_cast<double>(world), 1000, 100);
  EXPECT_LT(cost_of_going_to("main@1999"), 20);
  EXPECT_LT(cost_of_going_to("alt"), 50);
  EXPECT_LT(cost_of_going_to("main@5"), 2 * world);  // It is 12,000 changes away.
}

}  // namespace
}  // namespace elsewhen::test
