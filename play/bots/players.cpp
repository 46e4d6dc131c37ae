#include "elsewhen/players.h"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/bot_dice.h"
#include "elsewhen/bot_script.h"
#include "elsewhen/csv_cells.h"
#include "elsewhen/error.h"
#include "elsewhen/games_own_player.h"
#include "elsewhen/script_player.h"
#include "elsewhen/standings.h"
#include "elsewhen/value_text.h"

#include "foresight.h"
#include "thinkers.h"

namespace elsewhen {
namespace {

constexpr std::int64_t highest_rating = 4000;

/// A name such as `mcts:time=0.5:threads=2`.
class BotName {
public:
  explicit BotName(const std::string& name) : name_(name), kind_(name.substr(0, name.find(':'))) {
    for (std::size_t colon = kind_.size(); colon < name.size();) {
      const std::size_t end = std::min(name.find(':', colon + 1), name.size());
      const std::string part = name.substr(colon + 1, end - colon - 1);
      const std::size_t equals = part.find('=');
      const bool is_bare = equals == std::string::npos;
      const std::string setting = is_bare ? kind_ : part.substr(0, equals);
      if (!settings_.emplace(setting, is_bare ? part : part.substr(equals + 1)).second) {
        throw refusal(fmt::format("{} is given twice", setting));
      }
      colon = end;
    }
  }

  const std::string& kind() const { return kind_; }

  void allow(const std::vector<std::string>& known) const {
    for (const auto& [setting, text] : settings_) {
      if (std::ranges::find(known, setting) == known.end()) {
        throw refusal(fmt::format("there is no setting '{}'", setting == kind_ ? text : setting),
                      known.empty() ? "" : fmt::format("There are {}.", listing(known)));
      }
    }
  }

  std::optional<double> seconds() const {
    const Value value = value_of("time");
    if (value.is_nil()) {
      return std::nullopt;
    }
    if (!(value.is(ValueType::integer) || value.is(ValueType::real)) || !(value.as_real() > 0)) {
      throw refusal("time must be a number of seconds above 0");
    }
    return value.as_real();
  }

  std::optional<std::int64_t> count(const std::string& setting, std::int64_t most,
                                    std::int64_t least = 1) const {
    const Value value = value_of(setting);
    if (value.is_nil() && setting != kind_) {
      return std::nullopt;
    }
    if (!value.is(ValueType::integer) || value.as_integer() < least || value.as_integer() > most) {
      throw refusal(fmt::format("{} must be a whole number from {} to {}", setting, least, most));
    }
    return value.as_integer();
  }

private:
  Value value_of(const std::string& setting) const {
    const auto found = settings_.find(setting);
    if (found == settings_.end()) {
      return nil;
    }
    const bool is_numeral = found->second.find_first_not_of("0123456789.") == std::string::npos;
    return is_numeral ? value_from_text(found->second) : Value(found->second);
  }

  Error refusal(const std::string& cause, std::string advice = "") const {
    return {ErrorKind::bad_request,
            fmt::format("in the player '{}', {}", name_, cause),
            {.advice = std::move(advice)}};
  }

  std::string name_;
  std::string kind_;
  std::map<std::string, std::string> settings_;
};

Chooser thinker_named(const BotName& name, Seating seating) {
  constexpr std::int64_t most_iterations = 1'000'000'000;
  constexpr std::int64_t most_threads = 1024;
  if (const auto threads = name.count("threads", most_threads)) {
    seating.threads = static_cast<std::size_t>(*threads);
  }
  if (name.kind() == "level") {
    name.allow({"level", "threads"});
    const auto level = static_cast<std::size_t>(name.count("level", std::ssize(levels())).value());
    return rated_player(levels()[level - 1].rating, seating);
  }
  if (name.kind() == "rating") {
    name.allow({"rating", "threads"});
    return rated_player(static_cast<double>(name.count("rating", highest_rating, 0).value()),
                        seating);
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
      return thinker_named(parts, seating);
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
  const BotName parts(name);
  if (parts.kind() == "level") {
    const auto level = static_cast<std::size_t>(parts.count("level", std::ssize(levels())).value());
    return levels()[level - 1].rating;
  }
  if (parts.kind() == "rating") {
    // It can play no worse than at random, and no better than the top level.
    return std::clamp<std::int64_t>(parts.count("rating", highest_rating, 0).value(), random_rating,
                                    levels().back().rating);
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
    return seated.at(seat_of(referee.world(), player_to_move(referee.world()).value()))(referee);
  };
}

}  // namespace elsewhen
