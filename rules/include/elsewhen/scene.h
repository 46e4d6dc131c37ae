#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "elsewhen/decision.h"
#include "elsewhen/dice.h"
#include "elsewhen/editor.h"
#include "elsewhen/question.h"
#include "elsewhen/referee.h"
#include "elsewhen/standings.h"

namespace elsewhen {

class FacadeScope;
class Firing;
struct Plan;

/// What a card is given, and Lua calls `world`: the world to read and, for an action or the
/// set-up, the verbs. A real world and a hypothetical one look the same through it. It is valid
/// only during the call.
class Scene {
public:
  /// For a call of `card` on `subject`. Without a firing, the scene can only be read. It copies
  /// nothing, so all that it is given must outlive it.
  Scene(Referee& referee, Firing* firing, const Text& card, const EntityId& subject,
        std::span<const Stat> arguments = {})
      : referee_(&referee),
        firing_(firing),
        card_(&card),
        subject_(&subject),
        arguments_(arguments) {}

  const World& world() const { return referee_->world(); }
  Turn turn() const;
  /// Nil if the stat or the entity is missing.
  Value get(const EntityId& entity, const Key& key) const { return world().get(entity, key); }
  /// Nil if the game has no such option.
  Value option(const Text& name) const;
  /// The imported map as it was laid out, while the set-up runs on one. Otherwise null.
  const World* map() const;
  /// What the deck gives the card's parameters, in their order.
  std::span<const Stat> arguments() const { return arguments_; }
  /// A stat with its modifiers.
  Value effective(const EntityId& entity, const Key& key);
  /// Of a player, or of the world. Throws an Error if the game has no such figure.
  Value figure(const EntityId& player, const Text& name) const;

  /// The legal moves that a player would have now, whether or not it is their go.
  std::vector<Decision> legal_moves(const EntityId& player);
  /// Whether there is one. It stops at the first.
  bool can_move(const EntityId& player);
  /// These three are as the calls of Referee with the same names, for that player.
  std::string notation(const EntityId& player, const Decision& decision);
  Verdict judge(const EntityId& player, std::string_view notation);
  Cost cost(const EntityId& player, const Decision& decision);

  /// Calls `body` with a scene on which it may write, play and run, and then undoes it all. Its
  /// dice are not the real ones. Any card may imagine.
  void imagine(const std::function<void(Scene&)>& body);

  /// The same, but it starts from what the viewer sees.
  void imagine_as(const EntityId& viewer, const std::function<void(Scene&)>& body);

  /// A stat at the end of an earlier turn of this line of play.
  Value read(Turn past, const StatName& stat) const;
  /// A stat at a moment such as `alt@12`; or without one that moment's turn, nil if there is none.
  /// The answer is recorded, so only a rule or a move's actions may ask.
  Value read(const Text& moment, const std::optional<StatName>& stat = std::nullopt) const;

  // The rest throw an Error in a scene that can only be read.

  /// Makes, changes and destroys entities. What it does wakes the rules that wait for it.
  Editor& edit();
  void set(const EntityId& entity, const Key& key, const Value& value);

  /// The next of this rule's dice for this subject.
  Draw draw();
  /// The next of a named stream. Its count is a stat, so its order survives extra moves.
  Draw draw(const Text& stream);

  /// The rules that wait for the event run when this firing has ended. With the world as its
  /// subject, an event goes to all the subjects of each such rule.
  void emit(const Text& event, const EntityId& subject = world_entity, const Value& detail = nil);

  /// Only in a rule that waits for `before` an event. The rules still to come get this detail.
  void alter(const Value& detail);
  /// The same, but they do not run. After a question that came before no event, it drops all that
  /// waits.
  void cancel();

  /// Returns the plan's entity. Throws an Error as plan_stats() does.
  EntityId plan(const Plan& plan);
  /// The same for a journey(), which takes the place of its subject's earlier ones.
  EntityId set_out(const Plan& journey);
  /// Lets players come back to the end of this turn: see Rewinding.
  void checkpoint();

  /// Play stops when this firing has ended, until the player has answered.
  /// Throws an Error in the set-up, and unless there are choices that are all written differently.
  void ask(Question question);
  /// For the card that goes on after an answer: the effects that wait, each as a map.
  std::vector<Value> waiting();
  /// These players make their next moves at once, sealed.
  void together(const std::vector<EntityId>& players);

  // Only in a facade. What does not exist is passed over, as an earlier facade may have hidden it.
  void hide(const EntityId& entity);
  void hide(const EntityId& entity, const Key& key);
  void mask(const EntityId& thing, const std::vector<Key>& kept = {});

  /// Adds to a figure of a player, or of the world.
  void count(const EntityId& player, const Text& name, const Value& amount = 1);

  /// Ends the turn once this step is done. `next` goes next, or else the following seat.
  void end_turn(const std::optional<EntityId>& next = std::nullopt);
  /// Gives the next move of this same turn to a player.
  void give_move(const EntityId& player);

  /// Their turns are skipped from now on. If that leaves one side or none, the match finishes.
  void drop_out(const std::vector<EntityId>& players);

  /// Finishes the match. Players who are not named share the next rank, but for the sides that have
  /// dropped out, which follow by how long they lasted. The first result stands. With no
  /// standings the sides that are left draw, or the only one wins.
  void finish(const std::vector<Standing>& standings = {});
  /// A player wins with their team, and the others come second.
  void win(const EntityId& player_or_team);

  /// Whether this is the very scene that imagine() gave its body.
  bool can_play() const;

  // Only where can_play(). Each first runs the events that are waiting.

  /// Runs just those events.
  void settle();
  /// Runs the world up to the next decision, and returns whether there is one.
  bool open();
  /// Makes a move for whoever is to move. An illegal one throws an Error.
  void play(const Decision& decision);
  void play(std::string_view notation);
  /// Runs the world to the end of a turn, `turns` times, or until a player must decide.
  void run(std::int64_t turns);

private:
  Hash caller_key() const;
  Firing& firing();
  Journal& journal();
  FacadeScope& facade();
  void require_truth() const;

  Referee* referee_;
  Firing* firing_;
  const Text* card_;
  const EntityId* subject_;
  std::span<const Stat> arguments_;
  std::uint64_t imaginings_ = 0;
};

}  // namespace elsewhen
