#include <cmath>
#include <limits>

#include <SQLiteCpp/Database.h>

#include "elsewhen/recover.h"

#include "support/errors.h"
#include "support/games.h"
#include "support/sql.h"
#include "trial.h"

namespace elsewhen::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

int format_of(const fs::path& file) {
  return SQLite::Database(file.string()).execAndGet("PRAGMA user_version");
}

/// The files in `formats/` hold the same match, each as the program of its day wrote it. They must
/// never be written again: a new format gets a new file.
class Format : public Trial {
protected:
  Format() {
    Match::create(file).start(lua_game(nim), {});
    latest = format_of(file);
  }

  void take(int format) const {
    const fs::path kept =
        checkout() / "tests/faults/formats" / ("format-" + std::to_string(format) + ".db");
    fs::copy_file(kept, file, fs::copy_options::overwrite_existing);
    ASSERT_EQ(format_of(file), format);
  }

  static void expect_the_match(const fs::path& path, int format) {
    EXPECT_TRUE(is_sound(path));
    EXPECT_THAT(
        sql(path,
            "SELECT branch, parent, fork_turn, made_by, colour, hash FROM branches b "
            "JOIN turns USING (branch) WHERE turn = last_turn AND branch <> 'on' ORDER BY 1"),
        ElementsAre("edited|main|3|edit|red|e17d803cb2b716b8", "main|||play||5dcd69a76fa62cf3",
                    "more|||replay||9810fd16197b28c3", "other dice|main|2|play||cd3e52e5ebfc3d28"));
    EXPECT_THAT(
        sql(path,
            "SELECT value, type FROM state WHERE branch = 'main' AND turn = 3 AND entity IN "
            "('ant1', 'red') AND key NOT IN ('kind', 'type') ORDER BY entity, key"),
        ElementsAre("1.25|real", "1,2|entity", R"({"crumbs":1,"on":[3,{"$entity":"1,1"}]}|map)",
                    "0|boolean", "x3|text"));
    EXPECT_THAT(sql(path, "SELECT count(*) FROM history WHERE branch <> 'on'"), ElementsAre("887"));
    EXPECT_THAT(sql(path, "SELECT text FROM notes"), ElementsAre("A comment."));
    EXPECT_THAT(sql(path, "SELECT count(*) FROM chances WHERE branch <> 'on'"),
                ElementsAre(format == 1 ? "0" : "38"));
    Match match = Match::open(path, Access::read);
    EXPECT_EQ(match.world_at(match.find("edited")).get(EntityId("red"), "word"), Value("édité"));
  }

  int latest = 0;
};

TEST_F(Format, OfEveryAgeIsOpenedQueriedAndVerifiedAndLeftAsItIs) {
  for (int format = 1; format <= latest; ++format) {
    SCOPED_TRACE(format);
    take(format);
    const std::string before = bytes_of(file);
    expect_the_match(file, format);
    EXPECT_TRUE(bytes_of(file) == before);
  }
}

TEST_F(Format, OfEveryAgeIsMigratedByAWriterAndPlaysOn) {
  for (int format = 1; format <= latest; ++format) {
    SCOPED_TRACE(format);
    take(format);
    {
      Match match = Match::open(file, Access::write);
      match.play(match.find("main"), {"feed 1", "feed 2"}, {.branch = "on"});
    }
    EXPECT_EQ(format_of(file), latest);
    expect_the_match(file, format);
    EXPECT_THAT(sql(file, "SELECT last_turn FROM branches WHERE branch = 'on'"), ElementsAre("5"));
  }
}

TEST_F(Format, OfEveryAgeIsRecovered) {
  for (int format = 1; format <= latest; ++format) {
    SCOPED_TRACE(format);
    take(format);
    {
      Match target = Match::create(folder / "saved.db", true);
      EXPECT_THAT(losses_in(recover(Salvage(file), target), target), testing::IsEmpty());
    }
    expect_the_match(folder / "saved.db", format);
  }
}

TEST_F(Format, KeepsTheValuesThatSqliteIsAptToChange) {
  using Integers = std::numeric_limits<std::int64_t>;
  using Reals = std::numeric_limits<double>;
  const std::vector<Value> values{
      Integers::min(), Integers::max(), (std::int64_t{1} << 53U) + 1, -0.0,      1.0,
      0x1p63,          Reals::max(),    Reals::denorm_min(),          0.1 + 0.2, "",
      "007",           "1e3",           std::string("a\0b", 3)};
  std::vector<Assignment> edit{{world_entity, "all", Value::list(values)}};
  for (const Value& value : values) {
    edit.push_back({world_entity, std::to_string(edit.size()), value});
  }
  {
    Match match = Match::open(file, Access::write);
    match.edit(match.find("main"), edit);
  }
  Match match = Match::open(file, Access::read);
  const World& world = match.world_at(match.find("main"));
  for (const auto& [entity, key, value] : edit) {
    EXPECT_EQ(to_string(world.get(entity, key)), to_string(value));
  }
  EXPECT_TRUE(is_sound(file));
  EXPECT_THAT(sql(file, "SELECT value FROM state WHERE key IN ('1', '2', '3') ORDER BY key"),
              ElementsAre("-9223372036854775808", "9223372036854775807", "9007199254740993"));
  // SQLite would store a NaN as NULL.
  EXPECT_THROW(Value{Reals::quiet_NaN()}, Error);
}

TEST_F(Format, RefusesAForkBeyondTheDeepestNesting) {
  Match match = Match::open(file, Access::write);
  History& history = match.history();
  ForkPoint fork = history.branch(match.fork(match.find("main"), "first").end.branch).fork.value();
  // Each level's line goes on from its second fork.
  const auto add_level = [&](int level) {
    const std::string name = std::to_string(level);
    fork.parent = history.add_branch({"second " + name}, MadeBy::play, fork);
    history.add_branch({"first " + name}, MadeBy::play, fork);
  };
  for (int level = 1; level <= 2000; ++level) {
    add_level(level);
  }
  history.commit();
  EXPECT_THAT(message_from([&] { add_level(2001); }),
              HasSubstr("2000 forks that each have an older sibling"));
  EXPECT_EQ(history.branches().size(), 4002U);
}

}  // namespace
}  // namespace elsewhen::test
