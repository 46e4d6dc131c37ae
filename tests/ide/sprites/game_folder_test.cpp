#include "ide/game_folder.h"

#include <QDialog>

#include "elsewhen/error.h"
#include "elsewhen/unpack.h"

#include "ide/text.h"

#include "support/desk.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

namespace fs = std::filesystem;
using ide::to_qt;

class GameFolderTest : public Desk {
protected:
  /// The folder that the work was given, if it was done.
  std::optional<fs::path> choose(const fs::path& chosen) {
    std::optional<fs::path> given;
    QWidget parent;
    ide::with_game_folder(*cursor, &parent, [&given](const fs::path& path) { given = path; });
    if (auto* dialog = parent.findChild<QDialog*>("game_folder_dialog")) {
      fs::create_directories(chosen);
      dialog->findChild<QWidget*>("fileNameEdit")->setProperty("text", to_qt(chosen));
      dialog->accept();
    }
    return given;
  }
};

TEST_F(GameFolderTest, TheStoredGameIsWrittenOnceToTheChosenFolder) {
  start(load_game("connect-four"));
  EXPECT_EQ(choose(folder / "mine"), folder / "mine");
  EXPECT_EQ(load_game(folder / "mine")->version(), cursor->frame()->game->version);
  EXPECT_EQ(choose(folder / "other"), folder / "mine");
}

TEST_F(GameFolderTest, AFolderThatHoldsAnythingIsLeftAlone) {
  start(lua_game(nim));
  folder.write("mine/game.lua", "my work");
  EXPECT_EQ(choose(folder / "mine"), std::nullopt);
  EXPECT_EQ(bytes_of(folder / "mine/game.lua"), "my work");
  EXPECT_EQ(document->game_folder(), std::nullopt);
  EXPECT_TRUE(problems->all().at(0).text.contains("is not an empty folder"));
}

TEST_F(GameFolderTest, AFailureOfTheWorkGoesToTheProblems) {
  game_folder = folder.path();
  start(lua_game(nim));
  ide::with_game_folder(*cursor, nullptr,
                        [](const fs::path&) { throw Error(ErrorKind::storage, "disk full"); });
  EXPECT_EQ(problems->all().at(0).text, "disk full");
}

TEST_F(GameFolderTest, AGameWithAPathThatIsNotPlainLeavesNothingBehind) {
  const fs::path target = folder / "mine";
  fs::create_directory(target);
  for (const std::string& path : std::vector<std::string>{
           "../out.lua", "art/../../out.lua", folder / "out.lua", ".git/config", "", "art/",
           "..\\out.lua", std::string("a\0b", 3), "game.lua/inner.lua"}) {
    const RuleSource game{"odd", "game.lua", {{"game.lua", ""}, {path, "x"}}};
    EXPECT_THROW(unpack_game(game, target), Error) << path;
    EXPECT_TRUE(fs::is_empty(target)) << path;
    EXPECT_FALSE(fs::exists(folder / "out.lua")) << path;
  }
}

TEST_F(GameFolderTest, AddedFilesNeitherOverwriteNorFollowLinks) {
  folder.write("mine/old.svg", "old");
  fs::create_directory(folder / "elsewhere");
  fs::create_directory_symlink(folder / "elsewhere", folder / "mine/art");
  EXPECT_THROW(add_files({{"old.svg", "new"}}, folder / "mine"), Error);
  EXPECT_THROW(add_files({{"art/a.svg", "new"}}, folder / "mine"), Error);
  EXPECT_EQ(bytes_of(folder / "mine/old.svg"), "old");
  EXPECT_TRUE(fs::is_empty(folder / "elsewhere"));
}

TEST_F(GameFolderTest, ALoneScriptBecomesAFolderThatPlays) {
  const fs::path script =
      folder.write("my-nim.lua", std::string("local game = require 'elsewhen'") + nim);
  unpack_game(load_game(script)->source(), folder / "mine");
  EXPECT_EQ(Table(load_game(folder / "mine")).get("heap", "stones"), Value(10));
}

}  // namespace
}  // namespace elsewhen::test
