#pragma once

#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "elsewhen/dice.h"
#include "elsewhen/editor.h"
#include "elsewhen/referee.h"

#include "agenda.h"

namespace elsewhen {

/// What the firings of one step share: their dice and their budget.
///
/// Dice are counted within the step, and keyed by the firing that opened it. So a step can be run
/// without knowing what earlier ones drew, which a fork inside a turn needs.
class Step {
public:
  enum class Kind : std::uint8_t { play, setup, edit, imagined };

  /// The three names are the opening firing's, and must outlive the step.
  Step(Referee& referee, const Text& rule, const EntityId& subject, const Text& event,
       Kind kind = Kind::play);

  Referee& referee() const { return *referee_; }
  Kind kind() const { return kind_; }

  Draw draw(const Text& rule, const EntityId& subject);
  /// What all dice of this match, or of this hypothetical, start from.
  Hash seed_key() const;

  /// Each throws an Error once the step has outgrown its budget.
  void count_firings(std::size_t count);
  void check_size() const;

  /// Drops the effects that came to nothing, and returns whether any are left.
  bool close();

private:
  Referee* referee_;
  const Text* rule_;
  const EntityId* subject_;
  const Text* event_;
  Kind kind_;
  Journal::Mark start_;
  std::size_t firings_ = 0;
  std::optional<Hash> dice_key_;
  std::uint64_t opening_draws_ = 0;
  std::unordered_map<Hash, std::uint64_t> other_draws_;
};

/// One rule having its go on one subject, and then the events that it set off.
class Firing final : private Editor::Listener {
public:
  /// The names must outlive the firing. `cause` is the firing that set this one off, through its
  /// effect number `parent`.
  Firing(Step& step, const Text& rule, const EntityId& subject, const Text& event,
         const Firing* cause = nullptr, std::size_t parent = 0);
  Firing(const Firing&) = delete;
  Firing& operator=(const Firing&) = delete;
  ~Firing() override = default;

  /// Triggers, prereqs, actions and events.
  void run(const Rule& rule, const Value& detail);
  /// Cost, actions and events, for a move that has been found legal. None is a move with no price.
  void make(const Rule& rule, const Value& choice, const std::optional<Cost>& cost);
  /// Runs one card as an effect of this firing.
  void perform(const Card& card, const Value& detail);
  /// Runs the rules that wait for the events so far, depth first.
  void dispatch();

  /// Whether nothing set this firing off.
  bool is_opening() const { return cause_ == nullptr; }
  Step& step() { return *step_; }
  Editor& editor() { return editor_; }
  Draw draw() { return step_->draw(*rule_, *subject_); }
  void emit(const Text& event, const EntityId& subject, const Value& detail);

  /// Each throws an Error unless this firing runs before an event.
  void alter(const Value& detail);
  void cancel();

  /// Runs a card that can only read, with its deck's arguments or else with these.
  static Value consult(Referee& referee, const Card& card, const EntityId& subject,
                       const Value& detail, std::span<const Stat> arguments = {});
  /// Whether the rule has no triggers, or one that is true.
  static bool is_triggered(Referee& referee, const Rule& rule, const EntityId& subject,
                           const Value& detail);
  /// The first prereq that is not true, or null.
  static const Card* failing_prereq(Referee& referee, std::span<const Card* const> prereqs,
                                    const EntityId& subject, const Value& detail);

private:
  /// An event that rules wait before, and so may change on its way.
  struct Occurrence {
    Text event;
    Value detail;
    bool cancelled = false;
  };

  /// A rule that an event has woken. Subjects are matched when the event is emitted, so a rule can
  /// still hear of an entity that is destroyed before its go.
  struct Waiting {
    std::shared_ptr<const Agenda> agenda;  ///< Keeps the rule alive.
    const Rule* rule;
    EntityId subject;
    Text event;
    Value detail;
    std::size_t parent;
    bool needs_subject;
    std::shared_ptr<Occurrence> occurrence{};  ///< If set, its detail counts.
  };

  static Value call(Referee& referee, Firing* firing, const Card& card, const EntityId& subject,
                    const Value& detail, std::span<const Stat> arguments);

  void act(const Rule& rule, const Value& detail, const Card* woken_by = nullptr);
  /// The choice as the rules before a move leave it. None if they cancel the move.
  std::optional<Value> clear_move(const Rule& rule, const Value& choice);
  /// Wakes the rules for an event of the game's own, or for the time before it.
  void announce(const Text& event, const EntityId& subject, const Value& detail);
  Occurrence& occurrence(std::string_view deed) const;
  /// Leaves a trace of what was done to an event, so that the effect is recorded.
  void leave_trace(const Key& key, const Value& value);

  void created(const EntityId& entity) override;
  void destroying(const EntityId& entity) override;
  void changed(const Change& change) override;

  bool is_awaited(const Text& event) const;
  void wake(const Text& event, const EntityId& subject, const Value& detail, bool needs_subject);
  void tell_witness(Hearing::Outcome outcome, const Card* card) const;
  [[noreturn]] void refuse_depth(const Rule& rule) const;

  Step* step_;
  const Text* rule_;
  const EntityId* subject_;
  const Text* event_;
  const Firing* cause_;
  std::size_t parent_;
  std::size_t depth_;
  Occurrence* occurrence_ = nullptr;  ///< What this firing runs before, if anything.
  Editor editor_;
  std::vector<Waiting> waiting_;
};

}  // namespace elsewhen
