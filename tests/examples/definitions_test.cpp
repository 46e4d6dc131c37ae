#include <set>
#include <sstream>
#include <string>

#include <gmock/gmock.h>

#include "support/files.h"
#include "support/games.h"

/// lualib/elsewhen.d.lua, which editors read, against the API itself.

namespace elsewhen::test {
namespace {

using Names = std::set<std::string>;

/// The names that follow `function OWNER` in the file.
Names defined_for(const std::string& owner) {
  const std::string prefix = "function " + owner;
  std::istringstream lines(bytes_of(checkout() / "lualib" / "elsewhen.d.lua"));
  Names names;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(prefix)) {
      names.insert(line.substr(prefix.size(), line.find('(') - prefix.size()));
    }
  }
  return names;
}

/// The keys of a table, as a game finds it.
Names keys_of(const std::string& table) {
  Names names;
  lua_game("for name in pairs(" + table + ") do print(name) end",
           {.print = [&names](std::string_view line) { names.emplace(line); }});
  return names;
}

TEST(Definitions, HaveJustTheFunctionsThatDeclareAGame) {
  EXPECT_EQ(defined_for("game."), keys_of("game"));
}

TEST(Definitions, HaveWhatTheSandboxAddsToLuasTableLibrary) {
  Names all = defined_for("table.");
  all.insert({"concat", "insert", "move", "pack", "remove", "sort", "unpack"});
  EXPECT_EQ(all, keys_of("table"));
}

TEST(Definitions, HaveNoMethodThatTheWorldLacks) {
  const Names methods = defined_for("World:");
  ASSERT_THAT(methods, testing::Contains("get"));
  std::string uses;
  for (const std::string& method : methods) {
    uses += " assert(type(world." + method + ") == 'function')";
  }
  EXPECT_NO_THROW(Table("game.setup(function(world)" + uses + " end)"));
}

}  // namespace
}  // namespace elsewhen::test
