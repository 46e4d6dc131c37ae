#include "elsewhen/value_json.h"

#include "command_fixture.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;

using SqlCommand = CommandTest;

TEST_F(SqlCommand, SqlPrintsAnAlignedTableOrTypedJson) {
  play_heap({"-1"});
  const std::string query = "SELECT turn, old, new FROM history WHERE key = 'stones' ORDER BY turn";
  EXPECT_EQ(text({"sql", "m.db", query}),
            "turn  old   new\n"
            "----  ----  ---\n"
            "   0  NULL   10\n"
            "   1    10    9\n");
  EXPECT_EQ(json({"sql", "m.db", query}), from_json(R"({"columns": ["turn", "old", "new"],
      "rows": [[0, null, 10], [1, 10, 9]], "stopped": false})"));
  EXPECT_THAT(error({"sql", "m.db", "DELETE FROM note_rows"}), HasSubstr("only read"));
}

TEST_F(SqlCommand, CsvQuotesFieldsAndKeepsFormulasText) {
  play_heap({});
  EXPECT_EQ(
      text({"sql", "m.db", "--csv",
            R"(SELECT '=1+1' AS "@a", -3 b, '-3' c, 2.0 d, NULL e, '' f, 'x,"y"' || char(10) g)"}),
      "'@a,b,c,d,e,f,g\r\n"
      "'=1+1,-3,'-3,2.0,,\"\",\"x,\"\"y\"\"\n\"\r\n");
}

TEST_F(SqlCommand, AQueryThatFailsHalfwayStillPrintsOneDocument) {
  play_heap({});
  const Value answer = json({"sql", "m.db", "SELECT json(column1) FROM (VALUES ('1'), ('{'))"}, 2);
  EXPECT_EQ(at(answer, "rows/0/0"), "1");
  EXPECT_THAT(to_label(at(answer, "error/message")), HasSubstr("malformed"));
}

}  // namespace
}  // namespace elsewhen::test
