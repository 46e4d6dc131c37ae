#include <QComboBox>
#include <QDialog>
#include <QSpinBox>
#include <QTest>
#include <QToolButton>
#include <gmock/gmock.h>

#include "board_desk.h"
#include "islands.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::UnorderedElementsAre;

class MapEditor : public BoardDesk {
protected:
  void start_editing(const std::shared_ptr<const Rulebook>& game) {
    start_board(game);
    press("edit_map");
  }

  void bring(const char* piece, QPoint to) {
    auto& button = child<QToolButton>(*panel, piece);
    drag(button, button.rect().center(), button.mapFromGlobal(view->mapToGlobal(to)));
    settle();
  }
};

TEST_F(MapEditor, AMissingPortalOnAGridShowsAsAWall) {
  start_editing(lua_game("game.setup(function(world) world:grid(4, 4) end)"));
  const QPoint border = (at("2,2") + at("3,2")) / 2;
  const int before = colour_at(border).lightness();
  click(border);
  type_keys({Qt::Key_Delete});
  EXPECT_FALSE(world().exists(id("2,2>3,2")));
  EXPECT_FALSE(world().exists(id("3,2>2,2")));
  EXPECT_LT(colour_at(border).lightness(), before - 100);
}

TEST_F(MapEditor, AMapIsDrawnFromNothingAndSavedToTheGame) {
  game_folder = folder.write("game/game.lua", "local game = require 'elsewhen'\n").parent_path();
  start_board(load_game(game_folder->string()));
  press("draw_map");
  bring("palette_place", {120, 120});
  bring("palette_place", {300, 140});
  bring("palette_place", {200, 280});
  EXPECT_LE((at("place2") - QPoint(300, 140)).manhattanLength(), 2);
  press("two_way_tool");
  carry(at("place1"), at("place2"));
  carry(at("place2"), at("place1"));
  press("one_way_tool");
  child<QComboBox>(*panel, "layer").setEditText("river");
  click(at("place2"));
  click(at("place3"));
  EXPECT_THAT(
      world().all(kinds::portal),
      UnorderedElementsAre(id("place1>place2"), id("place2>place1"), id("river:place2>place3")));
  press("move_tool");
  enter("new_type", "sheep");
  bring("palette_thing_sheep", at("place1"));
  carry(at("sheep1"), at("place3"));
  EXPECT_EQ(get("sheep1", "location"), Value(id("place3")));
  const double x = get("place1", "board_x").as_real();
  carry(at("place1"), at("place1") + QPoint(qRound(view->tile_size()), 0));
  EXPECT_NEAR(get("place1", "board_x").as_real(), x + 1, 0.03);

  press("save_board");
  const Table anew(load_game(game_folder->string()));
  EXPECT_EQ(anew.get("sheep1", "location"), Value(id("place3")));
  EXPECT_EQ(anew.world.all(kinds::portal).size(), 3);
  EXPECT_TRUE(problems->all().empty());
}

TEST_F(MapEditor, AGridIsMadeFromADialogAndGrowsByTiles) {
  start_editing(lua_game(""));
  press("make_grid");
  child<QSpinBox>(*panel, "grid_width").setValue(3);
  child<QSpinBox>(*panel, "grid_height").setValue(2);
  press("grid_accept");
  EXPECT_EQ(world().all(kinds::place).size(), 6);
  EXPECT_EQ(world().all(kinds::portal).size(), 14);
  view->zoom(0.5, view->rect().center());
  bring("palette_place", 2 * at("3,1") - at("2,1"));
  EXPECT_EQ(get("4,1", "x"), Value(4));
}

TEST_F(MapEditor, ANewThingTakesAFreshNameAndTheStatsOfItsType) {
  start_editing(lua_game(islands));
  press("palette_thing_ant");
  QTest::mouseClick(view, Qt::LeftButton, {}, at("p5"));
  click(at("p6"));
  EXPECT_EQ(get("ant41", "location"), Value(id("p5")));
  EXPECT_EQ(get("ant42", "legs"), Value(6));
  press("sprite");
  EXPECT_TRUE(panel->findChild<QDialog*>()->isVisible());
  panel->findChild<QDialog*>()->reject();
  press("delete");
  EXPECT_FALSE(world().exists(id("ant42")));
  panel->set_design(false);
  EXPECT_FALSE(child<QWidget>(*panel, "edit_map").isVisible());
  EXPECT_FALSE(child<QWidget>(*panel, "palette").isVisible());
}

}  // namespace
}  // namespace elsewhen::test
