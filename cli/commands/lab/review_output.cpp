#include "review_output.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "elsewhen/review_store.h"
#include "elsewhen/standings.h"

#include "display/json_shapes.h"
#include "display/wording.h"

namespace elsewhen::cli {
namespace {

/// How one player did.
struct PlayerTally {
  EntityId player;
  std::size_t moves = 0;
  double lost = 0;
  std::array<std::size_t, static_cast<std::size_t>(Grade::blunder) + 1> grades{};

  std::size_t count(Grade grade) const { return grades.at(static_cast<std::size_t>(grade)); }
  double mean_loss() const { return moves > 0 ? lost / static_cast<double>(moves) : 0; }
};

PlayerTally tally_of(const EntityId& player, const std::vector<MoveReview>& reviews) {
  PlayerTally tally{player};
  for (const MoveReview& review : reviews) {
    if (review.player == player && review.judgement) {
      ++tally.moves;
      tally.lost += review.judgement->loss();
      ++tally.grades.at(static_cast<std::size_t>(review.judgement->grade));
    }
  }
  return tally;
}

/// The reviews of a line as they are printed: for a viewer, only what is their own.
class ReviewListing {
public:
  ReviewListing(const Outlook& outlook, const Moment& up_to)
      : outlook_(&outlook),
        branch_(up_to.branch),
        reviews_(reviews_up_to(up_to, all_reviews(history()), history().branches())) {
    if (const std::optional<EntityId>& viewer = outlook.viewer()) {
      veil_reviews(reviews_, *viewer);
      tallies_.push_back(tally_of(*viewer, reviews_));
      return;
    }
    for (const EntityId& player : players_of(outlook.match().world_at(up_to))) {
      tallies_.push_back(tally_of(player, reviews_));
    }
  }

  void print(Console& console) const {
    std::vector<Row> rows{heading_row({"after", "move"})};
    for (const PlayerTally& tally : tallies_) {
      rows.front().emplace_back(tally.player.str(), styles::faint);
    }
    for (const MoveReview& review : reviews_) {
      rows.push_back(row_of(review));
    }
    console.print_table(rows);
    console.print();
    rows = {heading_row({"player", "moves", "inaccuracies", "mistakes", "blunders", "mean loss"})};
    for (const PlayerTally& tally : tallies_) {
      rows.push_back({tally.player.str(), std::to_string(tally.moves),
                      std::to_string(tally.count(Grade::inaccuracy)),
                      std::to_string(tally.count(Grade::mistake)),
                      std::to_string(tally.count(Grade::blunder)),
                      fmt::format("{:.1f}%", 100 * tally.mean_loss())});
    }
    console.print_table(rows);
  }

  Json::Fields fields() const {
    const auto tally_json = [](const PlayerTally& tally) {
      return Json::object({{"player", tally.player.view()},
                           {"moves", tally.moves},
                           {"inaccuracies", tally.count(Grade::inaccuracy)},
                           {"mistakes", tally.count(Grade::mistake)},
                           {"blunders", tally.count(Grade::blunder)},
                           {"mean_loss", Json::real(tally.mean_loss())}});
    };
    return {{"moves", Json::array(reviews_, [this](const auto& each) { return json_of(each); })},
            {"players", Json::array(tallies_, tally_json)}};
  }

private:
  const History& history() const { return outlook_->match().history(); }

  static std::string percent(double chance) { return fmt::format("{:.0f}%", 100 * chance); }

  /// With the end of its turn, if nobody else moves before that.
  Moment end_of(const MoveReview& review) const {
    const std::vector<Move> moves = history().moves(branch_, review.moment.turn);
    auto last = moves.begin() + static_cast<std::ptrdiff_t>(review.number) - 1;
    while (last + 1 != moves.end() && (last + 1)->kind == MoveKind::world) {
      ++last;
    }
    return {branch_, review.moment.turn, last->last_tick};
  }

  /// Empty for a viewer, as it is played with the true cards.
  std::string better_line_of(const Judgement& judgement) const {
    return judgement.better_line && !outlook_->viewer()
               ? history().branch(*judgement.better_line).label.name
               : "";
  }

  static Line move_of(const MoveReview& review) {
    if (!review.player) {
      return {review.number == 1 ? "set-up" : "edit", styles::faint};
    }
    Line line(review.player->str() + ": " + (review.notation.empty() ? "…" : review.notation));
    if (review.judgement && review.is_mistake()) {
      line.add(" ").add(grade_sign(review.judgement->grade), styles::bad);
    }
    return line;
  }

  Line verdict_on(const Judgement& judgement) const {
    Line line(std::string(grade_name(judgement.grade)),
              judgement.grade == Grade::inaccuracy ? styles::marked : styles::bad);
    line.add(fmt::format(": {}, but {} gives {}", percent(judgement.chance), judgement.best,
                         percent(judgement.best_chance)));
    if (const std::string branch = better_line_of(judgement); !branch.empty()) {
      line.add(" → ", styles::faint).add(branch, styles::name);
    }
    return line;
  }

  Row row_of(const MoveReview& review) const {
    Row row{moment_line(*outlook_, end_of(review)), move_of(review)};
    for (const PlayerTally& tally : tallies_) {
      const auto own = std::ranges::find(review.chances, tally.player, &WinningChance::player);
      row.emplace_back(own == review.chances.end() ? ""
                                                   : fmt::format("{:>4}", percent(own->chance)));
    }
    if (review.judgement && review.is_mistake()) {
      row.push_back(verdict_on(*review.judgement));
    }
    return row;
  }

  Json json_of(const Judgement& judgement) const {
    return Json::object({{"grade", grade_name(judgement.grade)},
                         {"chance", Json::real(judgement.chance)},
                         {"best", judgement.best},
                         {"best_chance", Json::real(judgement.best_chance)},
                         {"loss", Json::real(judgement.loss())},
                         {"proven", judgement.is_proven},
                         {"better_line", Json::text_or_null(better_line_of(judgement))}});
  }

  Json json_of(const MoveReview& review) const {
    const auto chance_json = [](const WinningChance& each) {
      return Json::object({{"player", each.player.view()},
                           {"chance", Json::real(each.chance)},
                           {"proven", each.is_proven}});
    };
    return Json::object({{"at", moment_json(*outlook_, end_of(review))},
                         {"player", name_json(review.player)},
                         {"notation", Json::text_or_null(review.notation)},
                         {"effort", review.effort},
                         {"chances", Json::array(review.chances, chance_json)},
                         {"review", review.judgement ? json_of(*review.judgement) : Json()}});
  }

  const Outlook* outlook_;
  BranchId branch_;
  std::vector<MoveReview> reviews_;
  std::vector<PlayerTally> tallies_;
};

}  // namespace

void print_review(Console& console, const Outlook& outlook, const Moment& up_to) {
  ReviewListing(outlook, up_to).print(console);
}

Json::Fields review_fields(const Outlook& outlook, const Moment& up_to) {
  return ReviewListing(outlook, up_to).fields();
}

}  // namespace elsewhen::cli
