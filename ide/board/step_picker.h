#pragma once

#include <functional>
#include <set>
#include <vector>

#include <QObject>

#include "ide/cursor.h"

namespace elsewhen::ide {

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
  };

  struct Level {
    Decision begun;
    StepOffer step;
    Cost cost{};
  };

  StepPicker(Cursor& cursor, QObject* parent) : QObject(parent), cursor_(&cursor) {}

  /// Calls off what was begun. The openings are none while nothing can be played.
  void set_openings(std::vector<Offer::Opening> openings);
  const std::vector<Offer::Opening>& openings() const { return openings_; }
  std::vector<Start> starts_with(const std::function<bool(const Value&)>& is_it) const;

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
  /// Returns false if none is legal. With `at_once`, a sole move that is whole is made.
  bool hold(std::vector<Start> starts, bool at_once);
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
  void advance(const Decision& decision, const Cost& cost);
  void enter(Level level, std::set<std::size_t> toggled = {});
  void weigh_toggled();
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
  int question_ = 0;
};

}  // namespace elsewhen::ide
