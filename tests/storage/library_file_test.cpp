#include "elsewhen/library_file.h"

#include <gmock/gmock.h>

#include "outsider.h"
#include "support/errors.h"
#include "support/files.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

TEST(LibraryFile, KeepsEachFieldInItsOwnColumnAndReadsItBack) {
  const ScratchFolder folder;
  const PlayedSeat seat{.player = "white",
                        .name = "Ann",
                        .is_bot = true,
                        .team = "west",
                        .rank = 2,
                        .score = 0.5,
                        .outcome = PlayedSeat::Outcome::draw,
                        .fixed_rating = 1200.25,
                        .rating_before = 1300.5,
                        .rating_after = 1400.0};
  PlayedMatch match{.game = "chess", .is_rated = true, .seats = {seat, {.player = "black"}}};
  LibraryFile library(folder / "library.db", Access::write);
  match.number = library.add(match);
  library.set_ratings(match);
  library.set_goals("chess", {{"Keen", "Play often.", "matches", 2.5, true}});
  library.commit();

  Outsider sql(folder / "library.db");
  EXPECT_EQ(sql.rows("SELECT player, name, bot, team, rank, score, outcome, fixed_rating, "
                     "rating_before, rating_after FROM results WHERE seat = 1"),
            (Rows{{"white", "Ann", 1, "west", 2, 0.5, "draw", 1200.25, 1300.5, 1400.0}}));
  EXPECT_EQ(sql.rows("SELECT achievement, figure, at_least, in_one_match FROM achievements"),
            (Rows{{"Keen", "matches", 2.5, 1}}));
  EXPECT_EQ(library.matches().at(0).seats, match.seats);
  EXPECT_EQ(library.profiles().at(0).rating, 1400.0);
}

TEST(LibraryFile, ThatIsOpenForReadingRefusesWritesEvenIfThereIsNoFile) {
  const ScratchFolder folder;
  LibraryFile library(folder / "absent.db", Access::read);
  EXPECT_THAT(message_from([&] { library.add({}); }), HasSubstr("reading only"));
  EXPECT_THAT(message_from([&] { library.commit(); }), HasSubstr("reading only"));
  EXPECT_THAT(files_in(folder.path()), IsEmpty());
}

}  // namespace
}  // namespace elsewhen::test
