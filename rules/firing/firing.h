#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "elsewhen/editor.h"

#include "step.h"

namespace elsewhen {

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
  /// Cost, actions and events, for a move that has been found legal. The cost is as a game declares
  /// it, and nil for a move with no price.
  void make(const Rule& rule, const Value& choice, const Value& cost);
  /// The card that goes on after an answer, its events, and then all that had to wait.
  void answer(const Asked& asked, const Value& choice, Suspension rest);
  /// Puts the questions that are still open back, and runs what had to wait unless they stop it.
  void go_on(Suspension rest);
  /// Runs one card as an effect of this firing.
  void perform(const Card& card, const Value& detail);
  void await(Waiting waiting) { waiting_.push_back(std::move(waiting)); }
  /// Runs the rules that wait for the events so far, depth first, until one asks a question.
  void dispatch();

  /// Whether nothing set this firing off.
  bool is_opening() const { return cause_ == nullptr; }
  Step& step() { return *step_; }
  Editor& editor() { return editor_; }
  Draw draw() { return step_->draw(*rule_, *subject_); }
  void emit(const Text& event, const EntityId& subject, const Value& detail);

  void ask(Question question);
  /// What waits for this firing, if it follows an answer.
  std::vector<Value> resumable() const;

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
  /// What becomes of a rule that has been woken, if its subject is destroyed before its go.
  enum class IfGone : std::uint8_t { drop, run };

  static Value call(Referee& referee, Firing* firing, const Card& card, const EntityId& subject,
                    const Value& detail, std::span<const Stat> arguments);

  void act(const Rule& rule, const Value& detail, const Card* woken_by = nullptr);
  /// Runs the rules before a move, and then its actions unless they cancel it or ask a question.
  void make_unless_prevented(const Rule& rule, const Value& choice);
  void resume(const Waiting& next);
  /// Wakes the rules for an event of the game's own, or for the time before it.
  void announce(const Text& event, const EntityId& subject, const Value& detail);
  Occurrence& occurrence(std::string_view deed) const;
  /// Leaves a trace of what was done to an event, so that the effect is recorded.
  void leave_trace(const Key& key, const Value& value);

  void created(const EntityId& entity) override;
  void destroying(const EntityId& entity) override;
  void changed(const Change& change) override;

  [[gnu::always_inline]] bool is_awaited(const Text& event) const {
    return step_->emits_events() && !step_->referee().agenda()->woken_by(event).empty();
  }

  void wake(const Text& event, const EntityId& subject, const Value& detail, IfGone if_gone);
  void tell_witness(Hearing::Outcome outcome, const Card* card) const;
  /// Throws an Error if the chain of firings that ends in this one has gone on for too long.
  void check_chain(const Rule& rule) const;
  [[noreturn]] void refuse_chain(const Rule& rule, std::string_view how_far) const;

  Step* step_;
  const Text* rule_;
  const EntityId* subject_;
  const Text* event_;
  const Firing* cause_;
  std::size_t parent_;
  std::size_t depth_;
  std::shared_ptr<Occurrence> occurrence_;  ///< What this firing runs before, if anything.
  std::vector<Waiting>* resumable_ = nullptr;
  Editor editor_;
  std::vector<Waiting> waiting_;
};

}  // namespace elsewhen
