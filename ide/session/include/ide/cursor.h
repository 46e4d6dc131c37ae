#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <QObject>

#include "ide/document.h"
#include "ide/frame.h"
#include "ide/navigation.h"
#include "ide/offer.h"

namespace elsewhen::ide {

class Reviews;
class Seats;
class FrameSource;

/// What is selected, everywhere at once. Each part may be empty.
struct Selection {
  std::optional<EntityId> entity{};
  Key key{};  ///< One of that entity's stats.
  /// The number of an effect in the cursor's turn, or 0. It is cleared when the cursor moves on.
  std::size_t effect = 0;
  Text card{};
  Text rule{};

  friend bool operator==(const Selection&, const Selection&) = default;
};

/// One window's place in time, and its selection. Panels know it and not each other: they show its
/// frame, act through it, and ask it to bring another panel forward.
class Cursor : public QObject {
  Q_OBJECT

public:
  /// The document must outlive it.
  Cursor(Document& document, const Moment& start, QObject* parent = nullptr);

  Document& document() const { return *document_; }
  /// Where the cursor has been sent. The frame follows a little later.
  const Moment& moment() const { return moment_; }
  /// Null until the first frame_changed().
  const FramePointer& frame() const { return frame_; }
  const Selection& selection() const { return selection_; }
  /// The legal moves at the frame. None while they are being worked out, and in a simulation.
  const std::optional<Offer>& offer() const { return offer_; }
  /// Who plays in this window: see `seats.h`.
  Seats& seats() const { return *seats_; }
  /// What reviews have found, as far as this window may show it: see `reviews.h`.
  Reviews& reviews() const { return *reviews_; }

  /// Whose view the window shows. With none it shows everything.
  const std::optional<EntityId>& viewer() const { return viewer_; }
  /// Clears the selection and the offer. The frame follows a little later, and says whose it is.
  void view_as(const std::optional<EntityId>& viewer);
  /// A moment's name for the screen. With a viewer it has no tick, which would count secrets.
  QString name(const Moment& moment) const;

  /// A jump, which go_back() returns from.
  void go(const Moment& moment);
  /// A step or a drag, which it does not.
  void step_to(const Moment& moment);
  /// Goes to just after an effect of a turn of the cursor's branch, and selects it with its card.
  /// A turn as the viewer saw it comes with its true ticks, unless it is the frame's.
  void go_to_effect(const TurnRecord& record, std::size_t effect,
                    std::span<const Tick> true_ticks = {});
  void step_effect(Way way);
  void go_back();
  bool can_go_back() const { return !visited_.empty(); }

  void select(const Selection& selection);
  /// Selects an entity, and one of its stats, and leaves the rest of the selection.
  void select_entity(const std::optional<EntityId>& entity, const Key& key = {});

  /// A write at the cursor. It runs on another thread, as a job of Document::write() does.
  using Act = std::function<Outcome(Match& match, const Moment& at, const Watch& watch)>;
  using Done = std::function<void(const Outcome&)>;

  /// Acts run in order, each from where the one before has left the cursor. The cursor follows an
  /// act, unless it is sent elsewhere meanwhile, and says so if it forked. `done` runs after that,
  /// unless `context` has gone. A failure is said and goes to the problems, and drops the acts
  /// that wait.
  void act(const QString& doing, Act act, QObject* context = nullptr, Done done = {});

  /// As the viewer, if there is one.
  void play(const std::string& notation);
  void edit(const std::vector<Assignment>& edit);
  /// Random players take the seats that have no bot.
  void run(std::int64_t turns);
  void step_rule();

Q_SIGNALS:
  void moment_changed();
  void frame_changed();
  void selection_changed();
  void offer_changed();
  void viewer_changed();

  // Anyone may emit these. The window brings the panel forward, and that panel answers.

  /// A line of plain text for the status bar.
  void said(const QString& text);
  /// Line 0 leaves the place in the file as it is.
  void source_wanted(const QString& file, int line);
  void card_wanted(const elsewhen::Text& card);
  /// A template for one, in the code. It follows a source_wanted(), which brings the code forward.
  void new_card_wanted(elsewhen::CardKind kind);
  void why_wanted(const elsewhen::EntityId& entity, const elsewhen::Key& key);
  void why_not_wanted(const elsewhen::Text& rule);
  void chart_wanted(const elsewhen::EntityId& entity, const elsewhen::Key& key);
  void calendar_wanted(const elsewhen::EntityId& entity, const elsewhen::Key& key);
  void advantage_wanted();
  void comparison_wanted(const elsewhen::Moment& left, const elsewhen::Moment& right);
  /// The spot that a problem leads to, with its moment.
  void problem_wanted(const elsewhen::ide::Problem& problem);

private:
  struct Waiting {
    QString doing;
    Act act;
    Done done;
  };

  void move_to(const Moment& moment);
  void take(const FramePointer& frame);
  void take_effect_steps();
  void drop_offer();
  void ask_for_offer();
  void keep_up();
  void start_next_act();
  void finish_act(const Outcome& outcome);

  Document* document_;
  FrameSource* frames_;
  std::optional<EntityId> viewer_;
  Moment moment_;
  FramePointer frame_;
  Selection selection_;
  std::optional<Offer> offer_;
  std::vector<Moment> visited_;
  /// Effect steps that wait for the frame of their turn: forwards if above zero.
  int effect_steps_ = 0;
  std::deque<Waiting> acts_;
  bool follows_act_ = false;
  bool at_tip_ = false;
  /// The true moves of the frame's turn.
  std::vector<Move> shown_moves_;
  Seats* seats_ = nullptr;
  Reviews* reviews_ = nullptr;
};

/// Splits an effect's or a card's `file:line`, and emits Cursor::source_wanted() if it has one.
void show_source(Cursor& cursor, const Text& source);

}  // namespace elsewhen::ide
