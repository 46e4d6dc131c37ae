#include <filesystem>

#include "elsewhen/export.h"
#include "elsewhen/extract.h"
#include "elsewhen/unpack.h"
#include "elsewhen/value_json.h"
#include "elsewhen/workbench.h"

#include "match_fixture.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

namespace fs = std::filesystem;

constexpr const char* columns = R"({ name = "text", max_health = "integer", speed = "number",
                                     flying = "boolean", tags = "list?" })";
constexpr const char* clean =
    "name,max_health,speed,flying,tags\nEmber,3,2.5,false,\"burn, swift\"\nGalé,2000,1,true,\n";

class Data : public InAFile {
protected:
  /// The game keeps the value of an expression in the stat `world.data`.
  std::shared_ptr<const Rulebook> load(const std::string& expression) {
    folder.write("game/game.lua", "local game = require 'elsewhen' local data = " + expression +
                                      " game.setup(function(w) w.globals.data = data end)");
    return load_game(game);
  }

  Value evaluate(const std::string& expression) { return Table(load(expression)).global("data"); }

  Value read(std::string_view bytes, const std::string& types = columns) {
    folder.write("game/r.csv", bytes);
    return evaluate("game.data('r.csv', " + types + ")");
  }

  std::string complaint(std::string_view bytes, const std::string& types = columns) {
    return message_from([&] { read(bytes, types); });
  }

  fs::path game = folder / "game";
};

std::string as_utf16(std::u16string_view text) {
  std::string bytes = "\xFF\xFE";
  for (const char16_t unit : text) {
    bytes += {static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
  }
  return bytes;
}

TEST_F(Data, ASheetReadsTheSameHoweverItWasSaved) {
  const Value expected = from_json(R"([
    {"name": "Ember", "max_health": 3, "speed": 2.5, "flying": false, "tags": ["burn", "swift"]},
    {"name": "Galé", "max_health": 2000, "speed": 1, "flying": true}])");
  const Value untyped = from_json(R"([
    {"name": "Ember", "max_health": 3, "speed": 2.5, "flying": false, "tags": "burn, swift"},
    {"name": "Galé", "max_health": 2000, "speed": 1, "flying": true}])");
  for (const std::string& saved : std::vector<std::string>{
           clean, std::string("\xEF\xBB\xBF") + clean + ",,,,\n\n",
           std::string("Roster,,,,\n\n") + clean + "Total,2003,3.5,,\n",
           std::string("sep=,\n") + clean,
           std::string(
               "Name;Max Health;Speed;Flying;Tags;;\r\nEmber;3,0;2,5;FALSCH;burn, swift;;\r\n\r\n"
               "Gal\xE9;2.000;1,00;WAHR;;;\r\n"),
           as_utf16(
               u"name\tmax-health\tspeed\tflying\ttags\r\nEmber\t3\t2.5\tFALSE\tburn, swift\r\n"
               u"Galé\t2,000\t100%\tTRUE\t\r\n"),
           std::string("\"tags\", \"SPEED\" ,\"max\nhealth\",\"name\",\"flying\"\n"
                       "\"burn, swift\",\" 2.5\",\"3.0\", Ember "
                       ",\"False\"\n\"\",1e0,\"2,000\",Galé,true")}) {
    EXPECT_EQ(read(saved), expected) << saved;
    EXPECT_EQ(read(saved, "nil"), untyped) << saved;
  }
}

TEST_F(Data, ColumnsChooseTypeAndLeaveOutTheRest) {
  EXPECT_EQ(read("Note,Code,Set\nhello,007,FIRE\nonly a note,,\n,12,\n",
                 "{ code = 'text', set = { 'fire', optional = true }, gone = 'text?' }"),
            from_json(R"([{"code": "007", "set": "fire"}, {"code": "12"}])"));
  EXPECT_EQ(read("a,b,c,d\n007,\"1,2\",no,1e\n", "nil"),
            from_json(R"([{"a": "007", "b": "1,2", "c": "no", "d": "1e"}])"));
  EXPECT_EQ(read("name,n\na,1\nb,2\nTotal,9\n", "nil").as_list().size(), 3U);
}

TEST_F(Data, WhatIsWrongIsNamedByFileLineAndColumn) {
  const std::string types = "{ cost = 'integer', set = { 'fire', 'water', optional = true } }";
  for (const auto& [text, message] : std::vector<std::pair<const char*, const char*>>{
           {"Set,Cost\n\nfire,three", "r.csv:3: in the column 'Cost' (B), 'three' is not a whole"},
           {"Set,Cost\nfire,2.5", "r.csv:2: in the column 'Cost' (B), '2.5' is not a whole"},
           {"Set,Cost\nfire", "r.csv:2: in the column 'Cost' (B), the cell is empty"},
           {"Set,Cost\nair,1", "r.csv:2: in the column 'Set' (A), 'air' is not one of fire and"},
           {"Set;Cost\nfire;1.000", "r.csv:2: in the column 'Cost' (B), '1.000' may be a fraction"},
           {"Title\nSet,Price\nfire,1", "r.csv:2: the column 'cost' is missing"},
           {"cost,Cost\n1,2", "r.csv:1: the columns A and B are both called 'Cost'"},
           {"Set,Cost\nfire,1,5", "r.csv:2: '5' stands in the column C, which has no header"},
           {"Set,Cost\nfire,1\n\"fire,1\n", "r.csv:3: a quote opens here"},
           {"PK\x03\x04", "r.csv: this is not a text file"},
           {"\n", "r.csv: the file is empty"}}) {
    EXPECT_THAT(complaint(text, types), StartsWith(message));
  }
  EXPECT_THAT(complaint(clean, "{ name = 'txt' }"),
              StartsWith("game.lua:1: the column 'name' cannot have the type 'txt'"));
}

TEST_F(Data, AGameCanNameARowInItsOwnErrors) {
  folder.write("game/r.csv", clean);
  EXPECT_EQ(evaluate("game.where(game.data('./r.csv')[2])"), "r.csv:3");
  EXPECT_EQ(message_from([&] { load("game.reject(game.data('r.csv')[1], 'too fast', 'speed')"); }),
            "r.csv:2: in the column 'speed' (C), too fast");
  EXPECT_EQ(message_from([&] { load("game.reject(game.data('r.csv', 'grid')[3], 'no', 2)"); }),
            "r.csv:3: in the column B, no");
}

TEST_F(Data, AGridKeepsItsEmptyCellsAndJsonItsShape) {
  folder.write("game/map.csv", ";wall;;\n\n1,5;;2;\n;;;\n");
  EXPECT_EQ(evaluate("game.data('map.csv', 'grid') data = { data.width, data.height, data[1][2], "
                     "data[2][1] == nil, data[3][1], data[3][3] }"),
            from_json(R"([3, 3, "wall", true, 1.5, 2])"));
  folder.write("game/d.json", "\xEF\xBB\xBF{\"a\": [1, {\"b\": 2.0}]}");
  EXPECT_EQ(evaluate("game.data('d.json') data.c = 1"),
            from_json(R"({"a": [1, {"b": 2.0}], "c": 1})"));
  folder.write("game/d.json", "{\n\"a\" 1}");
  EXPECT_THAT(message_from([&] { load("game.data('d.json')"); }), StartsWith("d.json:2:"));
}

TEST_F(Data, NothingOutsideTheFolderIsRead) {
  const fs::path outside = folder.write("outside.csv", clean);
  load("1");
  fs::create_symlink(outside, game / "link.csv");
  for (const std::string& path : {std::string("a/../../outside.csv"), outside.string()}) {
    EXPECT_THAT(message_from([&] { load("game.data('" + path + "')"); }),
                HasSubstr("not a plain path inside"));
  }
  EXPECT_THAT(message_from([&] { load("game.data('link.csv')"); }), HasSubstr("has no file"));
}

TEST_F(Data, ItIsPartOfTheRulesAndTravelsWithTheMatch) {
  folder.write("game/data/r.csv", "n\r\n1\r\n");
  const auto first = load("game.data('data/r.csv')[1].n");
  start(first);
  folder.write("game/data/r.csv", "n\n2\n");
  EXPECT_NE(load_game(game)->version(), first->version());
  fs::remove_all(game);

  extract(match->history(), lines_to_export(match->history()),
          *create_match_file(folder / "copy.db", false));
  file = folder / "copy.db";
  reopen();
  EXPECT_THAT(flaws(), testing::IsEmpty());
  EXPECT_EQ(Table(revise_rules(*match, at("main"), {{"data/r.csv", "n\n7\n"}})).global("data"), 7);

  unpack_game(match->rules_at(at("main"))->source(), game);
  EXPECT_EQ(load_game(game)->version(), first->version());
  save_decks(match->world_at(at("main")), game);
  EXPECT_EQ(Table(load_game(game)).global("data"), 1);
}

TEST_F(Data, AFenceOfMarkdownIsNoRow) {
  folder.write("game/r.csv", "```csv\nname,cost\nEmber,2\n```\n");
  EXPECT_EQ(evaluate("#game.data('r.csv') .. game.data('r.csv')[1].name"), "1Ember");
}

}  // namespace
}  // namespace elsewhen::test
