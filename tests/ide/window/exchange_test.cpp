#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTextBrowser>

#include "user.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* meadow = R"(<map orientation="orthogonal" width="3" height="1"
  tilewidth="8" tileheight="8"><tileset firstgid="1" source="gone.tsx"/>
  <layer><data encoding="csv">1,2,3</data></layer></map>)";

class Exchange : public User {
protected:
  void import_with(const QString& game) {
    if (!game.isEmpty()) {
      find<QComboBox>("game").setCurrentText(game);
    }
    find<QDialog>("import_map").accept();
    settle();
    activate();
  }

  void give_file(const std::filesystem::path& path) {
    auto& dialog = find<QFileDialog>();
    child<QLineEdit>(dialog, "fileNameEdit").setText(ide::to_qt(path));
    static_cast<QDialog&>(dialog).accept();
    settle();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    activate();
  }

  std::size_t count(const char* kind) const { return cursor().frame()->world->all(kind).size(); }

  static std::ptrdiff_t matches() {
    std::error_code missing;
    return std::ranges::count_if(
        std::filesystem::directory_iterator(own_folder() / "matches", missing),
        [](const auto& entry) { return entry.path().extension() == ".db"; });
  }
};

TEST_F(Exchange, AMapIsImportedFromTheStartPageWithItsWarnings) {
  click("import_file");
  give_file(folder.write("prés fleuris.TMX", meadow));
  EXPECT_EQ(find<QLabel>("contents").text(), "3 places, 4 portals");
  EXPECT_EQ(find<QLabel>("warnings").text(),
            "prés fleuris.TMX:2: the tileset 'gone.tsx' is missing");
  EXPECT_EQ(matches(), 0);
  import_with({});
  EXPECT_EQ(get("3,1", "tile"), Value(3));
  EXPECT_EQ(count("thing"), 0U);
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("gone.tsx")));
}

TEST_F(Exchange, AGameRunsOnAnEdgeListAndItsNextMatchKeepsTheMap) {
  open(folder.write("roads.txt", "Ayr Bath\nBath Cork\n"));
  import_with("walkers");
  run(2);
  EXPECT_EQ(count("place"), 3U);
  EXPECT_GT(count("walker"), 0U);

  press(Qt::Key_N, Qt::ControlModifier);
  find<QDialog>("match_settings").accept();
  settle();
  EXPECT_EQ(here(), "main@0");
  EXPECT_EQ(get("Cork", "kind"), Value("place"));
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Exchange, ATruncatedMatchIsRefusedWithAdviceAndThenRecovered) {
  const std::filesystem::path file = folder / "cut.db";
  {
    Match match = Match::create(file);
    match.run(match.start(load_game("walkers"), {.settings = {{"walkers", "50"}}}), {30});
  }
  std::filesystem::resize_file(file, std::filesystem::file_size(file) - 10'000);
  open(file);
  EXPECT_THAT(problems(), ElementsAre(testing::ContainsRegex("truncated.*elsewhen recover")));

  find<QAction>("recover").trigger();
  give_file(file);
  EXPECT_EQ(cursor().document().file().filename(), "cut-recovered.db");
  EXPECT_EQ(here(), "main@30");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("Parts of the file are unreadable")));
}

TEST_F(Exchange, ABrokenMapOrRecordLeavesTheOpenMatchAndMakesNoOther) {
  open(folder.write("game.txt", "(;SZ[9]C[Two lines\nof <b>prose];B[ee])"));
  EXPECT_THAT(find<QTextBrowser>("comments").toPlainText().toStdString(),
              HasSubstr("Two lines\nof <b>prose"));
  open(folder.write("bad.sgf", "(;SZ[9]\n;B[ee"));
  open(folder.write("bad.dot", "graph {\n a -- \n}"));
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("bad.sgf:2"), HasSubstr("bad.dot:3")));
  EXPECT_EQ(count("place"), 81U);
  EXPECT_EQ(matches(), 1);
}

TEST_F(Exchange, ARecordIsExportedWholeAndABoardAsItIsNow) {
  open(folder.write("game.sgf", "(;SZ[9];B[ee](;W[cc])(;W[gg]))"));
  press(Qt::Key_Down);
  const auto exported = [this](const char* name) {
    press(Qt::Key_E, Qt::ControlModifier);
    give_file(folder / name);
    return folder / name;
  };
  EXPECT_THAT(bytes_of(exported("out").concat(".sgf")),
              testing::AllOf(HasSubstr(";W[cc]"), HasSubstr(";W[gg]")));
  EXPECT_THAT(bytes_of(exported("out.dot")), HasSubstr("graph"));
  EXPECT_THAT(bytes_of(exported("out.html")), HasSubstr("Action review"));
  open(exported("out.graphml"));
  import_with({});
  EXPECT_EQ(count("place"), 81U);
  EXPECT_EQ(count("stone"), 1U);
  EXPECT_THAT(problems(), IsEmpty());
}

}  // namespace
}  // namespace elsewhen::test
