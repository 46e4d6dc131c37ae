#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "elsewhen/assignment.h"
#include "elsewhen/decision.h"
#include "elsewhen/effective.h"
#include "elsewhen/journal.h"
#include "elsewhen/rulebook.h"

namespace elsewhen {

class Agenda;
class Archive;
class FacadeScope;
class Step;

/// What became of a rule when it had its chance on a subject.
struct Hearing {
  enum class Outcome : std::uint8_t { no_trigger, prereq_failed, changed_nothing, fired };

  Text rule;
  EntityId subject;
  Text event;  ///< Empty for a move or an each-turn rule.
  Outcome outcome = Outcome::fired;
  Text card{};  ///< The prereq that failed, or the trigger that woke the rule.
};

/// Looks on while a referee works. Either function may be empty.
struct Witness {
  std::function<void(const Card&)> card_ran{};
  /// Not called for hypotheticals.
  std::function<void(const Hearing&)> rule_heard{};
};

/// Plays by a rulebook on a journal's world: the order of a turn, the legal moves, edits. It needs
/// no file, so a search or a count of moves can use it alone.
///
/// Every call is atomic: if it throws, the world, the journal and the referee are as they were. Any
/// call that is not const may run cards, and so throw the Error that one fails with. One thread at
/// a time may use a referee, with its journal and its rulebook.
class Referee {
public:
  /// How far the turn has got. It is worked out from the turn's records, never stored.
  struct Progress {
    enum class Stage : std::uint8_t { plans, turn_start, each_turn, deciding, turn_end, over };

    Stage stage = Stage::over;
    std::size_t decisions = 0;
    /// The rules as they stood when this stage began, and how many of them have begun their pass.
    std::shared_ptr<const Agenda> agenda{};
    std::size_t rules_begun = 0;
    /// The subjects of the last of those when its pass began, and how many have had their go.
    std::shared_ptr<const std::vector<EntityId>> subjects{};
    std::size_t subjects_done = 0;
  };

  /// A point of play to rewind() to. It is valid for as long as its mark is.
  struct Checkpoint {
    Journal::Mark mark;
    Progress progress;
  };

  /// A move with all its choices, before the prereqs have had their say. One in steps has none.
  struct Offer {
    Text move;
    std::vector<Value> choices;
    bool in_steps = false;
  };

  /// Gives a number below the one that it is given.
  using Dice = std::function<std::size_t(std::size_t)>;

  /// Listing more moves than this is an Error. Moves in steps can still be made.
  static constexpr std::size_t most_listed = 200'000;

  /// For run_world().
  static constexpr std::size_t all_steps = std::numeric_limits<std::size_t>::max();

  /// Takes up play where the journal stands, which must be between two steps. The rulebook, the
  /// journal, the witness and the archive must outlive the referee. Without an archive, cards can
  /// read only the turns that the journal holds.
  Referee(const Rulebook& rulebook, Journal& journal, const Witness* witness = nullptr,
          const Archive* archive = nullptr);

  const Rulebook& rulebook() const { return *rulebook_; }
  const World& world() const { return journal_->world(); }
  Turn turn() const { return journal_->present().turn; }
  /// The record of the present turn. It is valid until the next call that is not const.
  const TurnRecord& turn_so_far() const { return journal_->present(); }
  std::size_t decisions_this_turn() const { return progress_.decisions; }

  bool is_turn_over() const { return progress_.stage == Progress::Stage::over; }
  /// Whether there is a result, and the last turn has ended.
  bool is_finished() const { return is_turn_over() && world().turn_stats().over.is_true(); }
  /// Whether the world has had its say, and a player must move.
  bool awaits_decision() const {
    return !world().turn_stats().questions.is_nil() ||
           (progress_.stage == Progress::Stage::deciding && !is_ending());
  }

  /// Records turn 0, in an empty journal. `options` comes from Rulebook::choose_options().
  void set_up(std::int64_t seed, const Value& options);

  /// Runs the world's phase as one move: until the turn ends, a player must move, or `steps`
  /// firings have been recorded. If the turn was over, it begins the next.
  void run_world(std::size_t steps = all_steps);

  /// Runs the world until a player must move. Returns false if the match finishes first, or has no
  /// players.
  bool open();

  /// Where several are to move at once, makes the calls below speak for this one rather than for
  /// the first, until the next move or rewind. Throws an Error if it is not among them.
  void attend_to(const EntityId& player);
  /// The player who is attended to, or else player_to_move().
  std::optional<EntityId> mover() const;

  // These are for the mover, after open(). They see the world through the mover's facade. Those
  // that take a decision throw an Error if the game has no such move.

  /// In the order of their rules, and then of their choices. Empty if no player is to move.
  std::vector<Decision> legal_moves();
  /// The first of them.
  std::vector<Decision> legal_moves(std::size_t most);
  /// The same, each with its cost.
  std::vector<std::pair<Decision, Cost>> priced_moves(std::size_t most);
  /// These two also take a move in steps that is not whole yet.
  std::string notation(const Decision& decision);
  Cost cost(const Decision& decision);
  /// The legal move that a text means, or the reason why it means none.
  Verdict judge(std::string_view notation);
  /// The listed moves whose triggers and `on` let the mover make them.
  std::vector<Offer> offers();
  /// Asks the prereqs and the cost alone, whether or not the move has that choice.
  Verdict weigh(const Decision& decision);

  /// What to choose next in a move in steps. None if it is whole.
  std::optional<StepOffer> next_step(const Decision& begun);
  /// What the rules say to any value as the next pick, be it among the choices or not.
  Pick try_pick(const Decision& begun, const Value& value);
  /// As judge(), but the text may stop after any step of a move in steps, or after its verb.
  Verdict judge_beginning(std::string_view notation);
  /// A legal move by the dice, without listing those in steps. Each whole move, and each first pick
  /// that leads to one, is as likely as any other. None if there is none.
  std::optional<Decision> random_move(const Dice& dice);
  /// Gives each move as often, but asks the prereqs only of the choices that it draws. So the same
  /// dice give another move, and a prereq that fails on some other choice goes unnoticed.
  std::optional<Decision> quick_random_move(const Dice& dice);

  /// Makes a move that legal_moves() or judge() gave. If that ends the turn, the rest of the turn
  /// runs too. The notation is only recorded, so a search can leave it out. Like run_world(), it
  /// throws an Error if it would leave a question open whose choices are all hidden from its
  /// player.
  void play(const Decision& decision, std::string notation = "");
  /// As play(), but the rest of the turn waits for run_world().
  void decide(const Decision& decision, std::string notation);
  /// open(), judge() and play(). An illegal move throws an Error that says what forbids it.
  void play(std::string_view notation);

  /// Runs `body`, which may play, and then rewinds. It is for playouts: the world's hash is not
  /// kept meanwhile, so World::hash() is slow. `body` must not rewind to before its start.
  void sketch(const std::function<void()>& body);

  /// Records a designer's edit in the present turn. If it changes `world._rules`, go on with a new
  /// referee.
  void edit(const std::vector<Assignment>& edit);

  /// Lets `body` write, undoes it all, and returns the edit that would have the same result. Throws
  /// an Error if there is none, as for the end of a turn.
  std::vector<Assignment> rehearse(const std::function<void(Scene&)>& body);

  /// Whether any rule is a facade, or the world has a pile.
  bool has_facades();
  /// While `look` runs, the world is what the viewer sees. If it plays, it must rewind. Throws
  /// an Error if the viewer does not exist.
  void look_as(const EntityId& viewer, const std::function<void()>& look);
  /// Spares the calls about moves within `look` from each putting up the mover's facade.
  void look_as_mover(const std::function<void()>& look);

  /// Throws an Error if modifiers ask for each other's values in a circle.
  EffectiveValue effective(const EntityId& entity, const Key& key);

  /// Calls one of the game's hooks, which can only read.
  Value ask(const Card& hook, const EntityId& subject, const Value& detail = nil);

  Checkpoint checkpoint() const { return {journal_->mark(), progress_}; }
  /// Undoes all since then, and ends attend_to().
  void rewind(const Checkpoint& checkpoint);

private:
  friend class FacadeScope;
  friend class Firing;
  friend class Guess;
  friend class Knowledge;
  friend class MoveFinder;
  friend class Scene;
  friend class Step;

  template <typename Act>
  void atomically(const Act& act);

  const std::shared_ptr<const Agenda>& agenda() {
    if (!agenda_ || agenda_revision_ != world().rules_revision()) {
      read_agenda();
    }
    return agenda_;
  }

  bool is_ending() const {
    const TurnStats& stats = world().turn_stats();
    return !stats.next.is_nil() || stats.over.is_true() || stats.to_move.is_nil();
  }

  /// Whether the world is the match's own, and not a hypothetical, a view or a bot's guess.
  bool is_real_play() const { return imagined_depth_ == 0 && !viewer_ && !is_guess_; }

  void read_agenda();
  void run_stages(std::size_t steps);
  void enter(Progress::Stage stage);
  /// Each returns whether the stage had another step to record.
  bool run_next();
  bool fire_next();
  /// Whether nothing would happen in the next turn before its player is to move.
  bool can_skip_opening();
  /// Gives the move to whoever the turn that has ended named as the next.
  void hand_over();
  /// Runs a decision, and returns its move for end_move().
  Move make(const Decision& decision, std::string notation);
  /// For a move that has changed nothing, as each needs a moment of its own.
  void take_a_tick(Effect&& effect);
  void end_move(Move&& move);

  const Rulebook* rulebook_;
  Journal* journal_;
  const Witness* witness_;
  const Archive* archive_;
  Progress progress_;
  std::optional<EntityId> attended_;
  std::shared_ptr<const Agenda> agenda_;
  std::size_t agenda_revision_ = 0;
  /// How many hypotheticals deep this referee is, and what makes their dice their own.
  std::size_t imagined_depth_ = 0;
  Hash dice_salt_ = 0;
  /// Rises whenever a card draws dice. A rewind leaves it.
  std::uint64_t rolls_ = 0;
  /// The effective values that are being worked out, outermost first.
  std::vector<StatName> modifying_;
  /// The viewer and the scope of the innermost facade that is up, and how many are up.
  std::optional<EntityId> viewer_;
  FacadeScope* facade_ = nullptr;
  std::size_t facade_depth_ = 0;
  /// Whether it plays at the table of a Guess.
  bool is_guess_ = false;
  /// Whether moves are listed and made without the mover's facade.
  bool movers_see_all_ = false;
  /// The step that records what is looked up in the archive, be it in a hypothetical.
  Step* recording_ = nullptr;
};

}  // namespace elsewhen
