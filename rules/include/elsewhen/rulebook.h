#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/budgets.h"
#include "elsewhen/card.h"
#include "elsewhen/rule_source.h"
#include "elsewhen/world.h"

namespace elsewhen {

/// What a rule's `when` may hold, beside the names of a game's own events.
namespace events {

inline constexpr Text each_turn{"turn"};
/// Marks the rule of a move: it runs when a player chooses it.
inline constexpr Text move{"move"};
/// Marks the rule of a modifier: it is asked when a card wants an effective value.
inline constexpr Text modifier{"modifier"};
/// Marks the rule of a facade: it runs on a scratch world, with a viewer as its subject.
inline constexpr Text view{"view"};
/// The event of the engine's effects that follow or cancel a plan. No rule can wait for it.
inline constexpr Text plan{"plan"};
inline constexpr Text turn_start{"turn_start"};
inline constexpr Text turn_end{"turn_end"};
inline constexpr Text created{"created"};
inline constexpr Text destroyed{"destroyed"};
inline constexpr Text moved{"moved"};
inline constexpr Text changed{"changed"};
inline constexpr Text paid{"paid"};
inline constexpr Text before_move{"before move"};

/// With an event's name after it, for the rules that run ahead of that event's own.
inline constexpr std::string_view before = "before ";

/// Whether only the engine may emit it.
bool is_built_in(const Text& event);

}  // namespace events

/// Stats of the world that are set and cleared again at once, as the record of what a rule did to
/// an event: a map of `event`, `old` and `new`, and the event's name.
inline constexpr Key altered_key{"_altered"};
inline constexpr Key cancelled_key{"_cancelled"};

/// A rule as a match starts with it. The set-up copies it into the stats of `rule:NAME`, and from
/// then on those count, so a branch can have other decks.
struct RuleDeclaration {
  Text name;
  /// A type or kind, a list of them, or a map with `name` or `members`. With nil, the subject is
  /// the event's own, or else the world.
  Value on{};
  std::vector<Text> when{events::each_turn};
  std::int64_t priority = 0;  ///< Higher goes first. Equals go in the order they were declared.
  std::vector<Text> triggers{};
  std::vector<Text> prereqs{};
  std::vector<Text> actions{};
  bool enabled = true;
  Value watch{};  ///< If set, the rule sleeps until that changes.

  friend bool operator==(const RuleDeclaration&, const RuleDeclaration&) = default;
};

/// The choices that a player's text may mean, and why it means none.
struct Reading {
  std::vector<Value> choices{};
  std::string objection{};
};

/// One step of a move's choice. Its functions have the player as their subject and, but for
/// `label`, the map of the picks so far as their detail. See `docs/moves.md`.
struct MoveStep {
  Text name;
  std::string text{};
  /// None skips the step.
  CardFunction<std::optional<std::vector<Value>>> choices{};
  /// With it the pick is a list. It gives a number, or a list of the least and the most.
  CardFunction<Value> count{};
  /// The prereqs that are asked after this pick, for as long as the move's deck holds them.
  std::vector<Text> prereqs{};
  /// Prereqs that the choices keep to by themselves. They only say why another pick is refused.
  std::vector<Text> explain{};
  CardFunction<Value> cost{};
  std::string word{};
  /// Its detail is one of the choices.
  CardFunction<std::string> label{};
};

/// The parts of a move that are not cards. Each has the player as its subject.
struct MoveForm {
  /// Those that pass the prereqs are the legal moves. Without it there is one choice, nil.
  CardFunction<std::vector<Value>> choices{};
  /// In place of `choices`, if they are always the same. That spares a call for each listing.
  std::vector<Value> fixed_choices{};
  /// In place of either.
  std::vector<MoveStep> steps{};
  /// Must be unique among the legal moves. Without it: the verb, then the choice.
  CardFunction<std::string> notation{};
  std::string verb{};  ///< The move's name, if empty.
  /// A map of amounts by stat that every choice costs, and what this choice costs beside that.
  Value fixed_cost{};
  CardFunction<Value> cost{};
  /// Reads the text in its detail, so that a move can be spelt in several ways, and be found
  /// without writing out all the others. It must understand what `notation` writes.
  CardFunction<Reading> parse{};
  /// A move that is not listed can be made by its notation, but is offered to nobody.
  bool listed = true;
  /// Other players are not told that it was made, nor with which choice.
  bool secret = false;
  Text source{};
};

/// What a rule whose `when` is events::modifier does. The card's subject is the source, its detail
/// the target, and its one argument the value so far. It returns nil to leave that as it is.
struct Modifier {
  Key stat;
  Card card;
};

/// A number that is kept of each player, or of the world in a simulation.
struct Figure {
  Text name;
  std::string description{};
};

/// What a profile earns by a figure, summed over its matches or within one of them.
struct Achievement {
  Text name;
  std::string description{};
  Text figure{};  ///< One of the game's, or else `wins` or `matches`.
  double at_least = 1;
  bool in_one_match = false;
};

/// How long a turn may last where a clock is used, and the move that is made when it runs out:
/// one of the game's without a choice, or forfeit_move.
struct Clock {
  std::int64_t seconds = 0;
  Text move;
};

/// Where a player may make a move in the past.
enum class Rewinding : std::uint8_t { free, checkpoints, after_end };

/// Of the world: the last turn whose end is a checkpoint.
inline constexpr Key checkpoint_key{"_checkpoint"};

/// A setting of a match, which takes values of the type of its default.
struct Option {
  Text name;
  Value default_value;
  std::string description{};
};

struct Seat {
  Text player;
  Text team{};  ///< Empty for a player who plays alone.
};

/// Option values by name, as text from a command line or as values of the right type.
using Settings = std::map<std::string, Value>;

/// A game: its cards, and the rules, options and players that a match starts with. Lua and C++
/// fill it through the same calls. Each throws an Error for a name that is already taken.
///
/// A rulebook with Lua cards owns an interpreter, so one thread at a time may play by it. Load
/// another from source() for each further thread.
class Rulebook {
public:
  explicit Rulebook(const Budgets& budgets = {}) : budgets_(budgets) {}

  // Declaring a game. Without players, it is a simulation.

  void option(Option option);
  void players(std::vector<Seat> seats);
  void players(std::function<std::vector<Seat>(const Value& options)> seats);
  /// Runs in turn 0, once the players and the rules exist. `source` is its `file:line`, for errors.
  void setup(std::function<void(Scene&)> set_up, Text source = {});

  void figure(Figure figure);
  void achievement(Achievement achievement);
  void clock(Clock clock);
  void rewinding(Rewinding rewinding) { rewinding_ = rewinding; }

  /// A card's name may list parameters, as in `heal(amount, limit=10)`: see Scene::arguments().
  /// A result other than nil, false and true becomes the detail for the rule's other cards.
  void trigger(Text name, std::string description, CardFunction<Value> run);
  void prereq(Text name, std::string description, CardFunction<bool> run);
  void action(Text name, std::string description, CardFunction<void> run);
  /// A card of any kind but a modifier.
  void add(Card card);

  /// The cards in its decks may be declared later. The set-up fails if one is missing.
  void rule(RuleDeclaration rule);
  /// The rule's `when` is ignored, and its `on` picks the players who may make the move.
  void move(RuleDeclaration rule, MoveForm form = {});

  /// The rule's `when` is ignored, and its `on` picks the sources. The card is named after it.
  void modifier(RuleDeclaration rule, Modifier modifier);

  /// How the game wants to be shown. Throws an Error unless it is as `docs/look.md` says.
  void look(Value look);

  /// Puts the rules of `decks.json` in the place of those that were declared.
  void arrange(std::vector<RuleDeclaration> rules) { rules_ = std::move(rules); }
  /// The world of `board.json`, which takes the place of the board that the set-up makes.
  void board(World board) { board_ = std::move(board); }
  /// A map from another tool, which is laid out before the set-up runs.
  void map(World map) { map_ = std::move(map); }

  // Reading it. What these refer or point to is valid until the next declaration.

  const Budgets& budgets() const { return budgets_; }
  const std::vector<Option>& options() const { return options_; }
  const std::vector<RuleDeclaration>& rules() const { return rules_; }
  /// The names of the rules as they were declared, before any arrange().
  const std::vector<Text>& rules_in_code() const { return rules_in_code_; }
  const std::optional<World>& board() const { return board_; }
  const std::optional<World>& map() const { return map_; }
  /// By kind, then name.
  std::vector<const Card*> cards() const;
  /// Null if there is none. Arguments after the name are ignored.
  const Card* find_card(CardKind kind, const Text& name) const;
  /// Null if there is none.
  const MoveForm* find_move(const Text& name) const;
  const std::map<Text, Modifier>& modifiers() const { return modifiers_; }
  const std::vector<Figure>& figures() const { return figures_; }
  const std::vector<Achievement>& achievements() const { return achievements_; }
  const std::optional<Clock>& clock() const { return clock_; }
  Rewinding rewinding() const { return rewinding_; }
  const Value& look() const { return look_; }
  /// In seat order, for a map from choose_options(). Throws an Error if a player or a team is
  /// called `draw` or `lost`.
  std::vector<Seat> seats(const Value& options) const;

  /// A map of every option: from `settings`, or else from the map `current`, or else its default.
  /// Throws an Error for an unknown name, or a value that does not suit the default's type.
  Value choose_options(const Settings& settings, const Value& current = nil) const;

  /// What the game was loaded from, and its RuleSource::version(). The loaders set them.
  const RuleSource& source() const { return source_; }
  const std::string& version() const { return version_; }
  void set_source(RuleSource source);

private:
  Budgets budgets_;
  std::vector<Option> options_;
  std::function<std::vector<Seat>(const Value&)> seats_;
  std::map<std::pair<CardKind, Text>, Card> cards_;
  std::vector<RuleDeclaration> rules_;
  std::map<Text, MoveForm> moves_;
  std::map<Text, Modifier> modifiers_;
  std::vector<Figure> figures_;
  std::vector<Achievement> achievements_;
  std::optional<Clock> clock_;
  Rewinding rewinding_ = Rewinding::free;
  std::vector<Text> rules_in_code_;
  Value look_;
  std::optional<World> board_;
  std::optional<World> map_;
  RuleSource source_;
  std::string version_;
};

/// The name of the hook that holds the set-up.
inline constexpr Text setup_hook{"setup"};
/// The hooks that bots use: see `docs/bots.md`. The subject of the last two is a player.
inline constexpr Text position_hook{"position"};
inline constexpr Text evaluate_hook{"evaluate"};
inline constexpr Text guess_hook{"guess"};

/// `rule:NAME`.
EntityId rule_entity(const Text& name);

/// Whether the entity is among the subjects that a rule's `on` picks in this world.
bool is_subject(const World& world, const Text& rule, const EntityId& entity);

/// The stats of a rule's entity, but for its kind. `order` is its place among the declared rules.
std::vector<Stat> rule_stats(const RuleDeclaration& rule, std::int64_t order);

}  // namespace elsewhen
