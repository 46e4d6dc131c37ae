#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <vector>

#include <QObject>

#include "ide/cursor.h"

namespace elsewhen::ide {

/// What to do when the first pick is already the whole of its only move.
enum class IfWhole : std::uint8_t { play, wait };

/// Follows a move in steps, pick by pick, and makes it when it is whole. It asks the rules only
/// about the step at hand, and off the GUI thread.
class StepPicker : public QObject {
  Q_OBJECT

public:
  /// A move that some first pick would begin.
  struct Start {
    Text move;
    std::size_t index = 0;  ///< Among the picks of its first step.
    Pick pick;              ///< As one of several, it has the verdict of the move as a whole.

    bool is_legal() const { return pick.verdict.decision.has_value(); }
  };

  /// A step, with the picks that led to it.
  struct Level {
    Decision begun;
    StepOffer step;

    /// One of several is always allowed, as they are judged only together.
    Verdict verdict_on(std::size_t index) const {
      return step.count ? Verdict{.decision = begun} : step.picks.at(index).verdict;
    }
  };

  StepPicker(Cursor& cursor, QObject* parent) : QObject(parent), cursor_(&cursor) {}

  /// Calls off what was begun. The openings are none while nothing can be played.
  void set_openings(std::vector<Offer::Opening> openings);
  const std::vector<Offer::Opening>& openings() const { return openings_; }
  /// At most one for each move: that of its first pick which fits.
  std::vector<Start> starts_where(const std::function<bool(const Value&)>& fits) const;
  std::vector<Start> starts_with(const Value& pick) const;

  bool is_busy() const { return !held_.empty() || !trail_.empty() || waiting_; }
  /// The moves of the piece or card that has been taken up.
  const std::vector<Start>& held() const { return held_; }
  /// The step at hand. Null if there is none.
  const Level* level() const { return trail_.empty() ? nullptr : &trail_.back(); }
  /// In a step of several picks: the indices of those that are on, and what the rules say to them.
  const std::set<std::size_t>& toggled() const { return toggled_; }
  const Pick& together() const { return together_; }
  /// All that has been picked so far, with lists taken apart.
  Value::List chosen() const;

  /// Takes up a first pick, and goes on with the first of its moves that has more to choose.
  /// Returns false if none is legal.
  bool hold(std::vector<Start> starts, IfWhole if_whole);
  void follow(const Start& start);
  void begin(const Offer::Opening& opening);
  /// Goes on from the beginning of a move.
  void resume(const Decision& begun);
  /// Makes a pick of the step at hand if it is legal, or toggles it.
  void choose(std::size_t index);
  void confirm();
  /// These return whether there was anything to undo.
  bool back();
  bool cancel();

  /// Runs at once, or when the step that is being fetched is there. Only the last one waits.
  void when_ready(std::function<void()> then);
  /// What the rules say to a pick that the step at hand does not offer. No answer comes if the
  /// step has changed by then.
  void ask_about(const Value& value, std::function<void(const Verdict&)> answer);

Q_SIGNALS:
  void changed();

private:
  /// Fetches the step that follows the decision, or else makes the move.
  void advance(const Decision& decision);
  void go_on_to(Level next);
  void play_whole(const std::string& notation);
  Value::List toggled_values() const;
  void enter(Level level, std::set<std::size_t> toggled = {});
  void weigh_toggled();
  /// Asks the rules about a pick of the step at hand. No answer comes if the state has changed.
  void try_pick(const QString& topic, const Value& value, std::function<void(const Pick&)> answer);
  void reset();

  Cursor* cursor_;
  std::vector<Offer::Opening> openings_;
  std::optional<EntityId> player_;  ///< Whose they are.
  std::vector<Start> held_;
  std::vector<Level> trail_;
  std::set<std::size_t> toggled_;
  Pick together_;
  bool waiting_ = false;
  std::function<void()> when_ready_;
  /// Counts the changes of state, so that a late answer can be told from the one that is due.
  int request_ = 0;
};

}  // namespace elsewhen::ide
