#include "set_up.h"

#include <utility>

#include <fmt/core.h>

#include "elsewhen/figures.h"
#include "elsewhen/saved_board.h"
#include "elsewhen/standings.h"

#include "edits/apply_edit.h"
#include "firing/firing.h"
#include "lay_map.h"

namespace elsewhen {
namespace {

void start_figures(Journal& journal, const std::vector<Figure>& figures) {
  std::vector<EntityId> keepers = players_of(journal.world());
  if (keepers.empty()) {
    keepers.push_back(world_entity);
  }
  Value::Map descriptions;
  for (const auto& [name, description] : figures) {
    descriptions.emplace_back(name, description);
    for (const EntityId& keeper : keepers) {
      journal.write(keeper, figure_key(name), 0);
    }
  }
  if (!figures.empty()) {
    journal.write(world_entity, figures_key, Value::map(std::move(descriptions)));
  }
}

/// Writes what every match starts with: the world's own stats, the players and the rules.
void write_opening_stats(Journal& journal, const Rulebook& rulebook, std::int64_t seed,
                         const Value& options) {
  journal.begin_effect({.card = "new_match", .subject = world_entity});
  journal.write(world_entity, keys::kind, kinds::world);
  journal.write(world_entity, keys::seed, seed);
  journal.write(world_entity, keys::options, options);
  journal.write(world_entity, keys::rules, rulebook.version());

  Editor editor(journal);
  Value::List players;
  for (const Seat& seat : rulebook.seats(options)) {
    players.emplace_back(editor.create(
        kinds::character, EntityId(seat.player),
        {{keys::type, "player"}, {keys::team, seat.team.empty() ? nil : Value(seat.team)}}));
  }
  if (!players.empty()) {
    journal.write(world_entity, keys::to_move, players.front());
    journal.write(world_entity, keys::players, Value::list(std::move(players)));
  }
  start_figures(journal, rulebook.figures());
  std::int64_t order = 0;
  for (const RuleDeclaration& rule : rulebook.rules()) {
    editor.create(kinds::rule, rule_entity(rule.name), rule_stats(rule, ++order));
  }
}

void run_set_up(Referee& referee, const Card& setup, const Value& options) {
  Step step(referee, no_name, world_entity, no_name, Step::Kind::setup);
  const Journal::Mark start = step.journal().mark();
  Firing(step, no_name, world_entity, no_name).perform(setup, options);
  step.journal().prune(start);
}

void lay_saved_board(Journal& journal, const World& board) {
  const Journal::Mark start = journal.mark();
  journal.begin_effect(
      {.card = "saved_board", .source = fmt::format("{}:1", board_file), .subject = world_entity});
  apply_edit(journal, lay_board(journal.world(), board));
  journal.prune(start);
}

}  // namespace

void build_world(Referee& referee, Journal& journal, std::int64_t seed, const Value& options) {
  const Rulebook& rulebook = referee.rulebook();
  write_opening_stats(journal, rulebook, seed, options);
  const std::optional<World>& map = rulebook.map();
  if (map) {
    lay_map(journal, *map);
  }
  if (const Card* setup = rulebook.find_card(CardKind::hook, setup_hook)) {
    run_set_up(referee, *setup, options);
  }
  if (map) {
    furnish_map(journal, *map);
  }
  if (const std::optional<World>& board = rulebook.board()) {
    lay_saved_board(journal, *board);
  }
}

}  // namespace elsewhen
