#include "command_fixture.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;

using Help = CommandTest;

TEST_F(Help, EveryCommandHasHelpWithAnExample) {
  const std::string overview = text({"--help"});
  for (const std::string name :
       {"init",   "run",     "moves",   "play",   "edit",   "fork",  "branch",
        "note",   "show",    "tree",    "log",    "diff",   "why",   "replay",
        "verify", "recover", "sql",     "import", "export", "check", "test",
        "perft",  "review",  "balance", "merge",  "host",   "join",  "library"}) {
    EXPECT_THAT(overview, HasSubstr("\n  " + name + ' '));
    EXPECT_THAT(text({name, "--help"}), HasSubstr("Examples\n  elsewhen " + name));
  }
  EXPECT_EQ(text({"--version"}), "elsewhen " + to_label(at(json({"--version"}), "version")) + '\n');
}

}  // namespace
}  // namespace elsewhen::test
