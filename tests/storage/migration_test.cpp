#include <gmock/gmock.h>

#include "opening/open_file.h"
#include "outsider.h"
#include "sample_history.h"
#include "support/errors.h"
#include "support/files.h"

namespace elsewhen::test {
namespace {

using testing::IsEmpty;

class Migration : public testing::Test {
protected:
  Migration() { write_walkers(file, 2, 3); }

  ScratchFolder folder;
  std::filesystem::path file = folder / "match.db";
};

TEST_F(Migration, FormatTwoGetsTodaysViews) {
  Outsider(file).exec(
      "DROP VIEW history; CREATE VIEW history AS SELECT 1; DROP VIEW spans;"
      "CREATE VIEW spans AS SELECT 1; PRAGMA user_version = 2");
  for (const Access access : {Access::read, Access::write}) {
    EXPECT_THAT(open_match_file(file, access)->audit(), IsEmpty());
  }
}

TEST_F(Migration, AnOlderFormatIsMigratedInPlaceOnlyForAWriter) {
  Outsider(file).exec("PRAGMA user_version = 1");
  const std::string before = bytes_of(file);
  const auto added = [&](Access access, std::size_t steps) {
    storage::FileKind kind = storage::match_files();
    kind.migrations = {"CREATE TABLE added AS SELECT max(turn) AS n FROM turns",
                       "UPDATE added SET n = n * 10", "no such statement"};
    kind.migrations.resize(steps);
    return storage::OpenFile(file, access, kind).database().number("SELECT n FROM added");
  };
  EXPECT_EQ(added(Access::read, 2), 30);
  EXPECT_TRUE(bytes_of(file) == before);
  EXPECT_EQ(added(Access::write, 1), 3);
  EXPECT_EQ(error_from([&] { added(Access::write, 3); }).kind(), ErrorKind::bad_input);
  EXPECT_EQ(added(Access::write, 2), 30);
  EXPECT_EQ(Outsider(file).rows("PRAGMA user_version"), Rows{{3}});
}

}  // namespace
}  // namespace elsewhen::test
