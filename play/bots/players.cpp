#include "elsewhen/players.h"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/bot_dice.h"
#include "elsewhen/bot_script.h"
#include "elsewhen/error.h"
#include "elsewhen/script_player.h"
#include "elsewhen/spelling.h"

#include "bot_name.h"
#include "lookahead/payoffs.h"
#include "mcts/mcts_player.h"
#include "search/search_player.h"

namespace elsewhen {
namespace {

/// What `level:N` or `rating:N` asks for. None for any other kind.
std::optional<std::int64_t> rating_asked_for(const BotName& name) {
  constexpr std::int64_t highest_rating = 4000;
  if (name.kind() == "level") {
    const std::int64_t level = name.count("level", std::ssize(levels())).value();
    return levels()[static_cast<std::size_t>(level - 1)].rating;
  }
  return name.kind() == "rating" ? name.count("rating", highest_rating, 0) : std::nullopt;
}

Chooser searching_player(const BotName& name, Seating seating) {
  constexpr std::int64_t most_iterations = 1'000'000'000;
  constexpr std::int64_t most_threads = 1024;
  if (const auto threads = name.count("threads", most_threads)) {
    seating.threads = static_cast<std::size_t>(*threads);
  }
  if (name.kind() == "level" || name.kind() == "rating") {
    name.allow({name.kind(), "threads"});
    return rated_player(static_cast<double>(rating_asked_for(name).value()), seating);
  }
  Effort effort{.iterations = name.count("iterations", most_iterations), .seconds = name.seconds()};
  const bool has_budget = effort.iterations || effort.seconds;
  if (name.kind() == "mcts") {
    name.allow({"iterations", "time", "threads"});
    return mcts_player(has_budget ? effort : usual_effort, seating);
  }
  name.allow({"iterations", "time", "depth", "threads"});
  const std::optional<std::int64_t> depth = name.count("depth", deepest_search);
  if (!has_budget && !depth) {
    effort.iterations = usual_search_iterations;
  }
  return search_player(effort, depth, seating);
}

/// Each seat has the bot that its player's stat names, if it names one.
Chooser seat_by_stats(const Seating& seating) {
  using Seated = std::map<std::pair<EntityId, std::string>, Chooser>;
  return [seating, seated = std::make_shared<Seated>()](Referee& referee) {
    const EntityId player = referee.mover().value();
    const Value& name = referee.world().get(player, bot_key);
    if (!name.is(ValueType::text)) {
      return random_player()(referee);
    }
    Chooser& bot = (*seated)[{player, name.as_text().str()}];
    if (!bot) {
      bot = player_named_by_game(name.as_text().str(), seating);
    }
    return bot(referee);
  };
}

}  // namespace

bool is_script(std::string_view name) {
  return lower_case(name).ends_with(".lua");
}

Chooser random_player() {
  return [](Referee& referee) {
    return referee.random_move(dice_from(luck_of("random player", referee)));
  };
}

Chooser player_named(const std::string& name, const Seating& seating) {
  if (is_script(name)) {
    return script_player(name, seating);
  }
  const BotName parts(name);
  if (parts.kind() == "random") {
    parts.allow({});
    return random_player();
  }
  for (const char* kind : {"mcts", "search", "level", "rating"}) {
    if (parts.kind() == kind) {
      return searching_player(parts, seating);
    }
  }
  throw unknown_name("kind of player called", name,
                     {"random", "mcts", "search", "level:N", "rating:N", "FILE.lua"});
}

Chooser player_named_by_game(const std::string& name, const Seating& seating) {
  if (is_script(name)) {
    return stored_script_player(name, seating);
  }
  constexpr std::int64_t most_iterations = 1'000'000;
  constexpr int most_seconds = 10;
  constexpr std::int64_t most_threads = 8;
  const BotName parts(name);
  const std::optional<double> seconds = parts.seconds();
  if (seconds > most_seconds) {
    throw Error(ErrorKind::bad_request,
                fmt::format("a game may give the player '{}' at most {} s", name, most_seconds));
  }
  parts.count("threads", most_threads);
  const bool has_budget = parts.count("iterations", most_iterations) || seconds;
  const bool is_unbounded = !has_budget && parts.count("depth", deepest_search);
  return player_named(is_unbounded ? fmt::format("{}:iterations={}", name, most_iterations) : name,
                      seating);
}

std::optional<double> known_rating(const std::string& name) {
  if (is_script(name)) {
    return std::nullopt;
  }
  if (const std::optional<std::int64_t> rating = rating_asked_for(BotName(name))) {
    // It can play no worse than at random, and no better than the top level.
    return std::clamp<std::int64_t>(*rating, random_rating, levels().back().rating);
  }
  return name == "random" ? std::optional<double>(random_rating) : std::nullopt;
}

std::vector<std::string> split_players(std::string_view list) {
  std::vector<std::string> names;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    std::string_view name = list.substr(start, end - start);
    name.remove_prefix(std::min(name.find_first_not_of(' '), name.size()));
    name = name.substr(0, name.find_last_not_of(' ') + 1);
    // In `mcts:time=1,threads=2` the comma only parts two settings.
    const bool is_setting = name.find('=') < name.find_first_of(":/") && !is_script(name);
    if (is_setting && !names.empty()) {
      names.back() += fmt::format(":{}", name);
    } else {
      names.emplace_back(name);
    }
    start = end + 1;
  }
  return names;
}

void require_scripts(const std::vector<std::string>& names, const RuleSource& game) {
  for (const std::string& name : names) {
    if (is_script(name)) {
      find_bot(name, game);
    }
  }
}

Chooser seat_players(const std::vector<std::string>& names, std::size_t seats,
                     const Seating& seating) {
  std::vector<Chooser> seated(names.size());
  std::ranges::transform(names, seated.begin(),
                         [&](const std::string& name) { return player_named(name, seating); });
  if (seated.size() <= 1) {
    return seated.empty() ? seat_by_stats(seating) : seated.front();
  }
  if (seated.size() != seats) {
    throw Error(ErrorKind::bad_request,
                fmt::format("{} players were named, but the game seats {}", names.size(), seats),
                {.advice = "Name one for each seat, or one for all."});
  }
  return [seated](Referee& referee) {
    return seated.at(seat_of(referee.world(), referee.mover().value()))(referee);
  };
}

}  // namespace elsewhen
