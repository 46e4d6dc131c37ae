#include "page_text.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "elsewhen/error.h"
#include "elsewhen/result_name.h"
#include "elsewhen/review.h"
#include "elsewhen/standings.h"

namespace elsewhen {
namespace {

constexpr std::size_t most_lines_a_move = 200;
constexpr std::size_t most_changes_a_line = 8;

Value line_of(const World& world, const Look& look, const TurnRecord& record, std::size_t effect,
              const ReviewLine& line) {
  Value::List changes;
  std::set<Value> touched;
  const auto own = std::ranges::equal_range(record.changes, effect, {}, &Change::effect);
  for (const Change& change : own) {
    const bool is_location = change.key == keys::location;
    touched.emplace(change.entity.view());
    if (is_location && change.old_value.is(ValueType::entity)) {
      touched.emplace(change.old_value.view());
    }
    // The sentence tells of what comes and goes.
    const bool is_told = !world.exists(change.entity) || change.old_value.is_nil();
    if (!is_told && changes.size() < most_changes_a_line &&
        !look.is_bookkeeping(world, record, change)) {
      changes.emplace_back(
          fmt::format("{} · {}: {:.80} → {:.80}", look.title(world, change.entity),
                      change.key.view(), to_label(change.old_value),
                      change.new_value.is_nil() ? "none" : to_label(change.new_value)));
    }
  }
  return Value::map({{"depth", static_cast<std::int64_t>(line.depth)},
                     {"text", line.sentence},
                     {"changes", Value::list(std::move(changes))},
                     {"touched", Value::list({touched.begin(), touched.end()})}});
}

}  // namespace

Value page_lines(const World& world, const Look& look, const TurnRecord& record,
                 std::size_t index) {
  const Move& move = record.moves[index];
  if (move.kind == MoveKind::setup) {
    return Value::list({});
  }
  // The effect of each line, in the order of the review. Those beyond the limit are only counted.
  std::vector<std::size_t> effects;
  std::size_t left_out = 0;
  const Narrator narrator = look.narrator();
  const auto tell = [&](const World& /*world*/, const TurnRecord& /*record*/, std::size_t effect) {
    if (effects.size() == most_lines_a_move) {
      ++left_out;
      return std::string();
    }
    std::string sentence = narrator.effect(world, record, effect);
    if (!sentence.empty()) {
      effects.push_back(effect);
    }
    return sentence;
  };
  const std::size_t after = index == 0 ? 0 : record.moves[index - 1].last_effect;
  Value::List lines;
  for (const ReviewLine& line : review_of(world, record, after, move.last_effect, {tell})) {
    lines.push_back(line_of(world, look, record, effects.at(lines.size()), line));
  }
  if (left_out > 0) {
    lines.push_back(Value::map({{"depth", 0},
                                {"text", fmt::format("… and {} more", left_out)},
                                {"changes", Value::list({})},
                                {"touched", Value::list({})}}));
  }
  return Value::list(std::move(lines));
}

std::string page_label(const World& world, const Look& look, const TurnRecord& record,
                       std::size_t index) {
  const Move& move = record.moves[index];
  if (move.kind == MoveKind::decision) {
    return look.decision(world, record, index + 1);
  }
  if (move.kind == MoveKind::world) {
    return "The rules run";
  }
  return move.kind == MoveKind::setup ? "Set-up" : fmt::format("Edit: {:.200}", move.notation);
}

std::string page_status(const World& world, const Look& look, Turn turn) {
  std::vector<std::string> titles;
  for (const EntityId& player : players_to_move(world)) {
    titles.push_back(look.title(world, player));
  }
  if (!has_finished(world)) {
    return titles.empty() ? fmt::format("Turn {}", turn.number) : "To move: " + listing(titles);
  }
  return "Result: " + say_result(result_name(world.get(world_entity, keys::result)));
}

Value page_scoreboard(const World& world, const Look& look) {
  Value::List players;
  for (const EntityId& player : players_of(world)) {
    std::vector<std::string> facts;
    for (const ResourceLook& resource : look.resources()) {
      if (!stat_for(world, player, resource.stat).is_nil()) {
        facts.push_back(resource.title + " " + amount_of(world, player, resource));
      }
    }
    if (has_dropped_out(world, player)) {
      facts.emplace_back("out");
    }
    players.push_back(Value::map({{"title", look.title(world, player)},
                                  {"colour", look.player_colour(world, player)},
                                  {"facts", fmt::format("{}", fmt::join(facts, " · "))}}));
  }
  return Value::list(std::move(players));
}

}  // namespace elsewhen
