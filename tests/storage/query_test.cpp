#include <thread>

#include <gmock/gmock.h>

#include "outsider.h"
#include "sample_history.h"
#include "support/errors.h"
#include "support/files.h"

namespace elsewhen::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* endless =
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n WHERE i = 1";

class Queries : public testing::Test {
protected:
  Queries() { write_walkers(file, 2, 3); }

  Rows rows_of(const std::string& sql) const {
    Rows rows;
    EXPECT_TRUE(SqlQuery(file, sql).run([&](const SqlRow& row) { rows.push_back(row); }));
    return rows;
  }

  ScratchFolder folder;
  std::filesystem::path file = folder / "match.db";
};

TEST_F(Queries, GiveColumnsAndThenCellsOfEveryType) {
  EXPECT_THAT(SqlQuery(file, "SELECT * FROM turns WHERE 0").columns(),
              ElementsAre("branch", "turn", "hash"));
  EXPECT_EQ(rows_of("SELECT NULL, 1, 1.0, '', 'a' || char(0), x'00ff'; -- the end"),
            (Rows{{SqlCell(), 1, 1.0, "", "a\0"s, SqlBlob{"\0\xff"s}}}));
  EXPECT_EQ(rows_of("SELECT entity, value FROM state WHERE turn = 2 AND key = 'energy' ORDER BY 1"),
            (Rows{{"w1", 2}, {"w2", 2}}));
  EXPECT_EQ(rows_of("SELECT value FROM json_each('[7]')"), Rows{{7}});
  EXPECT_EQ(rows_of("SELECT count(*) FROM pragma_table_info('turns')"), Rows{{3}});
  EXPECT_EQ(rows_of("PRAGMA integrity_check"), Rows{{"ok"}});
  EXPECT_EQ(rows_of("PRAGMA journal_mode"), Rows{{"delete"}});
}

TEST_F(Queries, ThatCouldChangeAnythingAreRefused) {
  const std::string before = bytes_of(file);
  const std::string other = "'" + (folder / "other.db").string() + "'";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"DELETE FROM note_rows", "only read"},
      {"UPDATE state SET value = 1", "only read"},
      {"WITH one AS (SELECT 1) INSERT INTO turn_numbers SELECT 9", "only read"},
      {"CREATE TEMP TABLE mine (x)", "only read"},
      {"BEGIN EXCLUSIVE", "only read"},
      {"ANALYZE", "only read"},
      {"VACUUM INTO " + other, "only read"},
      {"ATTACH " + other + " AS other", "another file"},
      {"PRAGMA journal_mode = WAL", "PRAGMA journal_mode"},
      {"PRAGMA query_only(0)", "PRAGMA query_only"},
      {"SELECT * FROM pragma_optimize", "PRAGMA optimize"},
      {"SELECT load_extension('absent')", "load_extension is not allowed"},
      {"SELECT 1; SELECT 2", "more than one statement"},
      {"SELECT 1;; DELETE FROM note_rows", "more than one statement"},
      {"SELECT 1\0; SELECT 2"s, "NUL"},
      {" -- nothing", "empty"},
      {"SELEC 1", "syntax error"},
      {"SELECT * FROM stats", "The views are state, branches, turns, history"},
  };
  for (const auto& [sql, cause] : cases) {
    SCOPED_TRACE(sql);
    const Error error = error_from([&, &text = sql] { SqlQuery(file, text).run([](auto&) {}); });
    EXPECT_EQ(error.kind(), ErrorKind::bad_request);
    EXPECT_THAT(error.what(), HasSubstr(cause));
  }
  EXPECT_TRUE(bytes_of(file) == before);
  EXPECT_THAT(files_in(folder.path()), ElementsAre("match.db"));
}

TEST_F(Queries, ThatNeverEndCanBeStopped) {
  int polls = 0;
  EXPECT_FALSE(SqlQuery(file, endless).run([](auto&) {}, [&] { return ++polls == 50; }));

  SqlQuery query(file, endless);
  std::jthread stopper;
  EXPECT_FALSE(query.run([&](auto&) { stopper = std::jthread([&] { query.stop(); }); }));
}

}  // namespace
}  // namespace elsewhen::test
