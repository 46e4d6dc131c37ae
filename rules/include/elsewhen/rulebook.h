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
inline constexpr Text turn_start{"turn_start"};
inline constexpr Text turn_end{"turn_end"};
inline constexpr Text created{"created"};
inline constexpr Text destroyed{"destroyed"};
inline constexpr Text moved{"moved"};
inline constexpr Text changed{"changed"};

}  // namespace events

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

  friend bool operator==(const RuleDeclaration&, const RuleDeclaration&) = default;
};

/// The choices that a player's text may mean, and why it means none.
struct Reading {
  std::vector<Value> choices{};
  std::string objection{};
};

/// The parts of a move that are not cards. Each has the player as its subject.
struct MoveForm {
  /// Those that pass the prereqs are the legal moves. Without it there is one choice, nil.
  CardFunction<std::vector<Value>> choices{};
  /// Must be unique among the legal moves. Without it: the move's name, then the choice.
  CardFunction<std::string> notation{};
  /// Reads the text in its detail, so that a move can be spelt in several ways, and be found
  /// without writing out all the others. It must understand what `notation` writes.
  CardFunction<Reading> parse{};
  /// A move that is not listed can be made by its notation, but is offered to nobody.
  bool listed = true;
  Text source{};
};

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

  void option(Option option);
  void players(std::vector<Seat> seats);
  void players(std::function<std::vector<Seat>(const Value& options)> seats);
  void setup(std::function<void(Scene&)> set_up, Text source = {});

  /// A result other than nil, false and true becomes the detail for the rule's other cards.
  void trigger(Text name, std::string description, CardFunction<Value> run);
  void prereq(Text name, std::string description, CardFunction<bool> run);
  void action(Text name, std::string description, CardFunction<void> run);
  void add(Card card);

  void rule(RuleDeclaration rule);
  /// The rule's `when` is ignored, and its `on` picks the players who may make the move.
  void move(RuleDeclaration rule, MoveForm form = {});

  /// How the game wants to be shown. Throws an Error unless it is as `docs/look.md` says.
  void look(Value look);

  /// Puts the rules of `decks.json` in the place of those that were declared.
  void arrange(std::vector<RuleDeclaration> rules) { rules_ = std::move(rules); }
  /// The world of `board.json`, which takes the place of the board that the set-up makes.
  void board(World board) { board_ = std::move(board); }

  const Budgets& budgets() const { return budgets_; }
  const std::vector<Option>& options() const { return options_; }
  const std::vector<RuleDeclaration>& rules() const { return rules_; }
  /// The names of the rules as they were declared, before any arrange().
  const std::vector<Text>& rules_in_code() const { return rules_in_code_; }
  const std::optional<World>& board() const { return board_; }
  /// By kind, then name.
  std::vector<const Card*> cards() const;
  /// Null if there is none.
  const Card* find_card(CardKind kind, const Text& name) const;
  const MoveForm* find_move(const Text& name) const;
  const Value& look() const { return look_; }
  std::vector<Seat> seats(const Value& options) const;

  /// A map of every option: from `settings`, or else from the map `current`, or else its default.
  /// Throws an Error for an unknown name, or a value that does not suit the default's type.
  Value choose_options(const Settings& settings, const Value& current = nil) const;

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
  std::vector<Text> rules_in_code_;
  Value look_;
  std::optional<World> board_;
  RuleSource source_;
  std::string version_;
};

/// The name of the hook that holds the set-up.
inline constexpr Text setup_hook{"setup"};

/// `rule:NAME`.
EntityId rule_entity(const Text& name);

/// Whether the entity is among the subjects that a rule's `on` picks in this world.
bool is_subject(const World& world, const Text& rule, const EntityId& entity);

/// The stats of a rule's entity, but for its kind. `order` is its place among the declared rules.
std::vector<Stat> rule_stats(const RuleDeclaration& rule, std::int64_t order);

}  // namespace elsewhen
