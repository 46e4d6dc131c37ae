#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/balance.h"
#include "elsewhen/bot_script.h"
#include "elsewhen/players.h"
#include "elsewhen/spelling.h"
#include "elsewhen/standings.h"
#include "elsewhen/text_file.h"
#include "elsewhen/utf8.h"

#include "kept_stats.h"
#include "observer.h"
#include "table.h"

namespace elsewhen {
namespace {

constexpr std::string_view moves_word = "moves";

bool has_option(const Rulebook& game, const std::string& name) {
  return std::ranges::count(game.options(), Text(name), &Option::name) > 0;
}

std::vector<std::string> sets_of(const Rulebook& game) {
  std::vector<std::string> sets;
  if (const Card* hook = game.find_card(CardKind::hook, sets_hook)) {
    World world;
    Journal journal(world);
    const Value names = Referee(game, journal).ask(*hook, world_entity);
    std::ranges::transform(names.as_list(), std::back_inserter(sets), to_label);
  }
  return sets;
}

/// Sets rotate among the players whose own option the designer has left alone.
void deal_sets(Variant& variant, const Rulebook& game, const Settings& settings) {
  variant.sets = sets_of(game);
  if (variant.sets.empty()) {
    return;
  }
  for (const std::string& player : variant.seats) {
    const std::string option = lab::set_option(player);
    if (!has_option(game, option)) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("the game declares sets, but has no option '{}'", option),
                  {.advice = "Declare it, and let the set-up give the player that set."});
    }
    if (!settings.contains(option)) {
      variant.dealt_to.push_back(player);
    }
  }
}

/// `position` is the world there, or null.
Variant variant_of(const StudyRequest::Rules& rules, const Rulebook& game, const Settings& settings,
                   const World* position) {
  Variant variant{.name = rules.name, .rules = rules.source};
  if (position != nullptr) {
    variant.options = game.choose_options(settings, position->get(world_entity, keys::options));
    std::ranges::transform(players_of(*position), std::back_inserter(variant.seats),
                           &EntityId::str);
    return variant;
  }
  variant.options = game.choose_options(settings);
  for (const Seat& seat : game.seats(variant.options)) {
    variant.seats.push_back(seat.player.str());
  }
  deal_sets(variant, game, settings);
  variant.run_arguments = rules.run_arguments;
  if (!variant.run_arguments.empty()) {
    for (const auto& [name, value] : settings) {
      variant.run_arguments.emplace_back("--set");
      variant.run_arguments.push_back(fmt::format("{}={}", name, to_label(value)));
    }
  }
  return variant;
}

void add_variant(std::vector<Variant>& variants, Variant variant) {
  const std::string plain = as_utf8(variant.name);
  variant.name = plain;
  for (int copy = 2; std::ranges::count(variants, variant.name, &Variant::name) > 0; ++copy) {
    variant.name = fmt::format("{} #{}", plain, copy);
  }
  variants.push_back(std::move(variant));
}

std::vector<Variant> variants_of(const StudyRequest& request, const World* position,
                                 const GameHost& host) {
  std::vector<std::shared_ptr<const Rulebook>> games;
  games.reserve(request.rules.size());
  for (const StudyRequest::Rules& rules : request.rules) {
    games.push_back(load_stored_game(rules.source, host));
  }
  std::vector<Variant> variants;
  for (std::size_t index = 0; index < games.size(); ++index) {
    const Rulebook& game = *games[index];
    // An option that only other rules have is for them. One that none has is refused below.
    Settings settings = request.settings;
    std::erase_if(settings, [&](const auto& setting) {
      const auto has_it = [&](const auto& other) { return has_option(*other, setting.first); };
      return !has_it(games[index]) && std::ranges::any_of(games, has_it);
    });
    if (!request.sweep) {
      add_variant(variants, variant_of(request.rules[index], game, settings, position));
      continue;
    }
    for (const std::string& value : request.sweep->values) {
      settings[request.sweep->option] = value;
      Variant variant = variant_of(request.rules[index], game, settings, position);
      variant.name = fmt::format("{}{}={}", games.size() > 1 ? variant.name + ", " : "",
                                 request.sweep->option, value);
      add_variant(variants, std::move(variant));
    }
  }
  return variants;
}

/// A set-up that fails with one seed is that match's failure. One that always does is the study's.
World try_set_up(lab::Table& table, const Study& study, std::size_t variant) {
  constexpr std::int64_t tries = 100;
  const lab::Schedule schedule(study);
  for (std::int64_t pair = 0;; ++pair) {
    try {
      return table.first_world(schedule.fixture((pair * std::ssize(study.variants)) +
                                                static_cast<std::int64_t>(variant) + 1));
    } catch (const Error& error) {
      if (pair == tries || error.kind() != ErrorKind::card_failed) {
        throw;
      }
    }
  }
}

void choose_stats(Study& study, const std::vector<std::string>& words, const World& world) {
  const auto add = [&study](const std::vector<std::string>& stats) {
    std::ranges::copy_if(stats, std::back_inserter(study.stats), [&study](const std::string& stat) {
      return std::ranges::count(study.stats, stat) == 0;
    });
  };
  for (const std::string& word : words) {
    if (word.empty() || word.starts_with('.') || word.ends_with('.') || !is_utf8(word)) {
      throw Error(ErrorKind::bad_request, fmt::format("'{}' is no stat that can be kept", word),
                  {.advice = "Name ENTITY.KEY, TYPE.KEY, KEY or TYPE, or else 'moves'."});
    }
    if (word != moves_word) {
      add(lab::stats_meant_by(word, world));
    }
  }
  if (study.stats.empty() && players_of(world).empty()) {
    add(lab::stats_of_note(world));
  }
}

void check_request(const StudyRequest& request) {
  if (request.rules.empty() || request.matches < 1 ||
      request.matches > StudyRequest::most_matches || request.turns.value_or(1) < 1) {
    throw Error(ErrorKind::bad_request, "a study needs rules, and at least one match of one turn");
  }
  if (request.sweep && request.sweep->values.size() < 2) {
    throw Error(ErrorKind::bad_request, "a sweep needs at least two values to compare");
  }
  if (request.sweep && request.settings.contains(request.sweep->option)) {
    throw Error(ErrorKind::bad_request,
                fmt::format("the option '{}' cannot be both set and swept", request.sweep->option));
  }
}

}  // namespace

std::vector<std::string> split_list(std::string_view list) {
  std::vector<std::string> items;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    items.emplace_back(without_padding(list.substr(start, end - start)));
    start = end + 1;
  }
  return items;
}

std::string hash_of_scripts(const Study& study) {
  Hash hash = 0;
  for (const Variant& variant : study.variants) {
    for (const std::string& player : study.players) {
      hash = is_script(player) ? hash_text(find_bot(player, variant.rules).text, hash) : hash;
    }
  }
  return hash == 0 ? "" : to_hex(hash);
}

Study plan_study(const StudyRequest& request, const GameHost& host) {
  check_request(request);
  std::unique_ptr<lab::PositionFile> position;
  std::unique_ptr<World> there;
  if (request.position) {
    position = std::make_unique<lab::PositionFile>(*request.position);
    Match match = position->open(host);
    there = std::make_unique<World>(match.world_at(position->moment_in(match)));
  }
  Study study{.variants = variants_of(request, there.get(), host),
              .matches = request.matches,
              .seed = request.seed,
              .players = request.players,
              .budgets = host.budgets,
              .position = request.position,
              .shard = request.shard};
  const bool is_simulation = study.variants.front().seats.empty();
  if (is_simulation && !request.players.empty()) {
    throw Error(ErrorKind::bad_request, "the game has no players, so no bots can be seated");
  }
  study.turns = request.turns.value_or(is_simulation ? StudyRequest::turns_of_a_simulation
                                                     : StudyRequest::turns_of_a_game);
  study.scripts = hash_of_scripts(study);
  // A bot may think by the clock, and its script may change: only its moves give its match again.
  study.keeps_moves = !request.keep.empty() ||
                      std::ranges::count(study.players, "random") < std::ssize(study.players);

  lab::Table table(study, position.get(), {.host = host, .threads = 1});
  for (std::size_t variant = 0; variant < study.variants.size(); ++variant) {
    table.players({.variant = variant, .players = study.players});
    const World world = try_set_up(table, study, variant);
    choose_stats(study, request.keep, world);
    for (const EntityId& player : players_of(world)) {
      study.keeps_moves |= study.players.empty() && lab::own_bot(world, player) != "random";
    }
  }
  return study;
}

}  // namespace elsewhen
