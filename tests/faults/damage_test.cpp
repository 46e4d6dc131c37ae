#include <ranges>

#include <SQLiteCpp/Exception.h>
#include <fmt/core.h>

#include "elsewhen/recover.h"
#include "elsewhen/verify.h"

#include "support/errors.h"
#include "support/process.h"
#include "support/sql.h"
#include "trial.h"

namespace elsewhen::test {
namespace {

namespace fs = std::filesystem;

/// All that the views say of the history. Notes and labels are no part of it.
std::vector<std::string> history_in(const fs::path& file) {
  std::vector<std::string> rows;
  for (const char* query :
       {"SELECT branch, turn, number, kind, player, notation, choice, hash FROM line",
        "SELECT branch, turn, rule, card, subject, source, event, effect - parent FROM effects",
        "SELECT branch, turn, tick, entity, key, old, new, old_type, new_type FROM changes",
        "SELECT * FROM turns", "SELECT * FROM state WHERE turn % 6 = 0",
        "SELECT branch, parent, fork_turn, fork_tick, last_turn, seed, rules_version FROM branches",
        "SELECT content FROM contents"}) {
    std::ranges::move(sql(file, query), std::back_inserter(rows));
  }
  std::ranges::sort(rows);
  return rows;
}

class Damage : public Trial {
protected:
  Damage() {
    write_ants(file);
    original = bytes_of(file);
    history_ = history_in(file);
    lines_ = lines_in(file);
  }

  /// Whatever was done to the file, each reader gives the truth or a message.
  void judge(const std::string& damage) {
    SCOPED_TRACE(damage);
    ++tally["files"];
    const std::string bytes = bytes_of(file);
    const bool passes = passes_verify();
    if (passes) {
      ++tally["passed verify"];
      EXPECT_TRUE(history_in(file) == history_);
    }
    expect_recovery(false, passes);
    expect_recovery(true, passes);
    EXPECT_TRUE(bytes_of(file) == bytes);
#ifdef BUSY_USER
    if (tally["files"] % 5 == 0) {
      const Ending ide = Process(BUSY_USER, folder.path(), {"--gtest_filter=*LooksAbout*"}).wait();
      EXPECT_EQ(ide.status, 0) << ide.out << ide.err;
      ++tally["opened in the IDE"];
    }
#endif
    expect_calm_command();
  }

  std::string original;

private:
  bool passes_verify() const {
    try {
      Match match = Match::open(file, Access::read);
      return verify(match).flaws.empty();
    } catch (const Error& error) {
      EXPECT_THAT(error.where(), testing::HasSubstr("match.db"));
      return false;
    }
  }

  void expect_recovery(bool rebuild, bool passes) {
    const fs::path saved = folder / "saved.db";
    const std::string way = rebuild ? "--rebuild" : "recover";
    try {
      Match target = Match::create(saved, true);
      const Recovery report = recover(Salvage(file), target, {.rebuild = rebuild});
      // Names are labels, and may have been changed.
      Lines lines;
      for (const auto& [name, moves] : lines_in(saved)) {
        lines[lines_.contains(name) ? name : ""] = moves;
        EXPECT_TRUE(std::ranges::any_of(lines_,
                                        [&, &own = moves](const auto& line) {
                                          return is_start_of({{line.first, own}}, lines_);
                                        }))
            << way << ": " << name;
      }
      EXPECT_TRUE(is_sound(saved)) << way;
      const bool is_whole =
          std::ranges::is_permutation(lines | std::views::values, lines_ | std::views::values);
      EXPECT_TRUE(is_whole || (!passes && !losses_in(report, target).empty())) << way;
      ++tally[way + (is_whole ? " saved all moves" : " saved some")];
    } catch (const Error& error) {
      EXPECT_FALSE(passes) << error.what();
      EXPECT_EQ(error.kind(), ErrorKind::bad_input) << error.what();
      ++tally[way + " saved none"];
    }
  }

  void expect_calm_command() {
    const std::vector<Words> commands{{"verify"},
                                      {"tree"},
                                      {"show", "--at", "twig", "--all"},
                                      {"log", "--at", "twig"},
                                      {"moves", "--at", "alt@14.3"},
                                      {"diff", "main@30", "twig"},
                                      {"why", "red.word", "--at", "twig"},
                                      {"export", "--format", "json"},
                                      {"export", "--format", "match", "-o", "out.db", "--force"},
                                      {"replay", "--at", "twig"},
                                      {"run", "--at", "twig@12", "--turns", "2"},
                                      {"run", "--turns", "2"}};
    for (int tried = 0; tried < 3; ++tried) {
      Words words = commands[below(commands.size())];
      words.insert(words.begin() + 1, "match.db");
      const Ending ending = Process(folder.path(), words).wait();
      EXPECT_LE(ending.status, 2) << words.front() << ending.err;
      // Those are the words of an exception that nobody expected.
      EXPECT_THAT(ending.err,
                  testing::Not(testing::ContainsRegex("::|bad optional|enough memory|range")))
          << words.front();
    }
  }

  std::vector<std::string> history_;
  Lines lines_;
};

TEST_F(Damage, ByTruncationIsNeverMissed) {
  for (int round = 0; round < rounds(5) && !HasFailure(); ++round) {
    const std::size_t length =
        below(2) == 0 ? below(original.size()) : below(original.size() / 4096) * 4096;
    folder.write("match.db", original.substr(0, length));
    judge("cut to " + std::to_string(length));
  }
  EXPECT_FALSE(tally.contains("passed verify"));
}

TEST_F(Damage, ByAFlippedBitOrALostSectorIsFoundOrHarmless) {
  for (int round = 0; round < rounds(12) && !HasFailure(); ++round) {
    std::string bytes = original;
    std::size_t at = below(bytes.size());
    // Much of a small file is empty space.
    while (bytes.substr(at, 8) == std::string(8, '\0')) {
      at = below(bytes.size());
    }
    const std::size_t bit = below(9);
    if (bit == 8) {
      bytes.replace(at / 512 * 512, 512, 512, '\0');
    } else {
      bytes[at] = static_cast<char>(static_cast<unsigned char>(bytes[at]) ^ (1U << bit));
    }
    folder.write("match.db", bytes);
    judge("bit " + std::to_string(bit) + " at " + std::to_string(at));
  }
}

TEST_F(Damage, ByAnEditOfAnyCellOrRowIsFoundOrHarmless) {
  const auto pick = [this](const std::vector<std::string>& all) { return all[below(all.size())]; };
  const std::vector<std::string> tables =
      sql(file,
          "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite*' "
          "AND name NOT IN ('note_rows', 'review_rows', 'chance_rows', 'judgement_rows')");
  while (tally["files"] < rounds(12) && !HasFailure()) {
    folder.write("match.db", original);
    const std::string table = pick(tables);
    const std::string about = " FROM pragma_table_info('" + table + "')";
    const std::string column = pick(sql(file, "SELECT name" + about));
    const std::string key = sql(file, "SELECT group_concat(name)" + about + " WHERE pk").at(0);
    const std::size_t rows = std::stoul(sql(file, "SELECT count(*) FROM " + table).at(0));
    if (rows == 0 || (table == "branch_rows" && column == "name")) {
      continue;
    }
    const std::string value = pick({column + " + 1", column + " - 1", column + " + 8", "0", "-1",
                                    "1 << 50", "9223372036854775807", "NULL", "0.5", "9e999", "'x'",
                                    "x'ff'", "CAST(x'ff' AS TEXT)", column + " || ' '"});
    std::string edit = below(8) == 0 ? "DELETE FROM " + table
                                     : fmt::format("UPDATE {} SET {} = {}", table, column, value);
    edit += fmt::format(" WHERE ({0}) = (SELECT {0} FROM {1} LIMIT 1 OFFSET {2})", key, table,
                        below(rows));
    try {
      edit_by_hand(file, edit);
    } catch (const SQLite::Exception&) {
      continue;  // SQLite itself keeps keys unique, and NULL out of some columns.
    }
    judge(edit);
  }
}

TEST_F(Damage, ThatSpellsJsonInAnotherWayIsFound) {
  // Of two like keys, SQLite takes the first.
  for (const char* spelling : {"new || ' '", R"('{"crumbs":9,' || substr(new, 2))"}) {
    folder.write("match.db", original);
    edit_by_hand(file, fmt::format("UPDATE change_rows SET new = {} WHERE types = 63", spelling));
    EXPECT_FALSE(is_sound(file)) << spelling;
  }
}

TEST_F(Damage, ThatMakesAViewOrATableEndlessIsRefusedBeforeItRuns) {
  const std::string endless =
      " AS WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id FROM n) SELECT * FROM n";
  edit_by_hand(file, "DROP VIEW turns; CREATE VIEW Turns" + endless);
  EXPECT_THAT(message_from([&] { sql(file, "SELECT count(*) FROM turns"); }),
              testing::HasSubstr("the view turns has been altered"));
  edit_by_hand(file, "DROP TABLE names; CREATE VIRTUAL TABLE names USING fts4(id, content=Turns)");
  EXPECT_THAT(message_from([&] { Match::open(file, Access::read); }),
              testing::HasSubstr("lacks its table names"));
  EXPECT_TRUE(Salvage(file).has_gaps());
}

}  // namespace
}  // namespace elsewhen::test
