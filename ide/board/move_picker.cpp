#include "move_picker.h"

#include <algorithm>

#include <QMenu>

#include "elsewhen/draft.h"
#include "elsewhen/stats.h"
#include "elsewhen/workbench.h"

#include "ide/board_panel.h"
#include "ide/controls.h"
#include "ide/text.h"
#include "ide/visit.h"

#include "stage.h"
#include "verdict_text.h"

namespace elsewhen::ide {
namespace {

std::optional<Decision> beginning(Match& match, const Moment& at, const std::string& text,
                                  const EntityId& player) {
  Draft draft(match, at, {});
  draft.referee().open();
  draft.referee().attend_to(player);
  return draft.referee().judge_beginning(text).decision;
}

}  // namespace

QString why_frozen(const Cursor& cursor) {
  const Visit* visit = Visit::of(cursor.document());
  if (visit != nullptr && !visit->seat()) {
    return QObject::tr("You are watching this match.");
  }
  if (visit == nullptr && cursor.document().is_read_only()) {
    return cursor.document().read_only_reason();
  }
  return cursor.frame() && !cursor.frame()->game->playable
             ? QObject::tr("This game's rules cannot be run here, so it can only be viewed.")
             : QString();
}

QString why_unplayable(const Cursor& cursor) {
  const std::optional<Offer>& offer = cursor.offer();
  const QString frozen = why_frozen(cursor);
  return frozen.isEmpty() && offer && !offer->why_not.empty()
             ? QObject::tr("No move can be made here: %1.").arg(to_qt(offer->why_not))
             : frozen;
}

MovePicker::MovePicker(Cursor& cursor, BoardView& view, QObject* parent)
    : QObject(parent),
      cursor_(&cursor),
      view_(&view),
      steps_(new StepPicker(cursor, this)),
      step_tool_(new StepTool(cursor, *steps_, view, this)) {}

const Frame& MovePicker::frame() const {
  return view_->stage().frame() ? *view_->stage().frame() : *cursor_->frame();
}

bool MovePicker::prompts_for_moves() const {
  return frame().world->has_piles() ||
         (view_->stage().map().has_rooms && is_played_at_a_table(*frame().game));
}

bool MovePicker::is_for_steps(const BoardSpot& spot) const {
  const auto is_carried = [&](const Choice& one) {
    return spot.thing && one.gesture.piece == spot.thing;
  };
  return steps_->is_busy() || (!picked_ && step_tool_->takes(spot) && moves_to(spot).empty() &&
                               std::ranges::none_of(choices_, is_carried));
}

void MovePicker::take_offer() {
  choices_.clear();
  without_gesture_.clear();
  const auto& offer = cursor_->offer();
  const bool may_play = offer && why_unplayable(*cursor_).isEmpty();
  if (offer) {
    const Look& look = frame().game->look;
    for (const LegalMove& move : offer->moves) {
      if (move.decision.move == look.end_turn()) {
        continue;
      }
      Gesture gesture = look.gesture(*frame().world, move.decision);
      if (gesture.targets.empty()) {
        if (!offer->question) {
          without_gesture_.push_back(move);
        }
      } else if (may_play) {
        choices_.push_back({move, std::move(gesture)});
      }
    }
  }
  // A choice between moves holds only for the moment at which it was offered.
  if (auto* menu = view_->findChild<QMenu*>("which_move")) {
    menu->close();
  }
  cancel();
  steps_->set_openings(may_play ? offer->openings : std::vector<Offer::Opening>());
}

std::vector<const MovePicker::Choice*> MovePicker::moves_to(const BoardSpot& spot) const {
  std::vector<const Choice*> found;
  const auto collect = [&](const auto& is_hit) {
    for (const Choice& choice : choices_) {
      if (choice.gesture.piece == picked_ && std::ranges::any_of(choice.gesture.targets, is_hit)) {
        found.push_back(&choice);
      }
    }
  };
  collect([&](const EntityId& target) { return target == spot.thing || target == spot.place; });
  if (found.empty() && spot.place && !spot.thing) {
    collect([&](const EntityId& target) {
      return frame().world->get(target, keys::location) == Value(*spot.place);
    });
  }
  return found;
}

std::optional<Verdict> MovePicker::verdict_on(const EntityId& entity) const {
  if (const std::vector<const Choice*> moves = moves_to({.thing = entity}); !moves.empty()) {
    return Verdict{.decision = moves.front()->move.decision, .cost = moves.front()->move.cost};
  }
  const auto carried = std::ranges::find_if(
      choices_, [&](const Choice& one) { return !picked_ && one.gesture.piece == entity; });
  return carried == choices_.end() ? std::nullopt
                                   : std::optional(Verdict{.decision = carried->move.decision});
}

bool MovePicker::can_move(const EntityId& thing) const {
  const World& world = *frame().world;
  // A move that begins with a place is begun by dragging a piece of one's own from there.
  const bool is_own =
      to_label(world.get(thing, "owner")) == to_label(world.get(world_entity, keys::to_move));
  const Value& place = world.get(thing, keys::location);
  return piece_at({.thing = thing}).has_value() ||
         !steps_
              ->starts_with([&](const Value& pick) {
                return pick == Value(thing) ||
                       (is_own && !world.get(thing, "owner").is_nil() && pick == place);
              })
              .empty();
}

bool MovePicker::is_target(const BoardSpot& spot) const {
  return step_tool_->is_pick_at(spot) || (picked_ && !moves_to(spot).empty());
}

std::optional<EntityId> MovePicker::piece_at(const BoardSpot& spot) const {
  if (std::ranges::none_of(choices_,
                           [](const Choice& one) { return one.gesture.piece.has_value(); })) {
    return std::nullopt;
  }
  const World& world = *frame().world;
  std::vector<EntityId> things;
  if (spot.thing) {
    things.push_back(*spot.thing);
  }
  if (spot.place) {
    things.insert(things.end(), world.contents(*spot.place).begin(),
                  world.contents(*spot.place).end());
  }
  for (const EntityId& thing : things) {
    if (std::ranges::any_of(choices_,
                            [&](const Choice& one) { return one.gesture.piece == thing; })) {
      return thing;
    }
  }
  // One's own piece can be picked up even if it is stuck, to see why it is.
  const Value& mover = world.get(world_entity, keys::to_move);
  const auto own = std::ranges::find_if(things, [&](const EntityId& thing) {
    return to_label(world.get(thing, "owner")) == to_label(mover);
  });
  return own == things.end() ? std::nullopt : std::optional(*own);
}

void MovePicker::pick(const std::optional<EntityId>& piece) {
  picked_ = piece;
  hovered_.reset();
  ++question_;
  BoardAim aim{.picked = piece};
  for (const Choice& choice : choices_) {
    if (piece && choice.gesture.piece == piece) {
      aim.targets.insert(aim.targets.end(), choice.gesture.targets.begin(),
                         choice.gesture.targets.end());
    }
  }
  std::ranges::sort(aim.targets);
  aim.targets.erase(std::ranges::unique(aim.targets).begin(), aim.targets.end());
  view_->set_aim(std::move(aim));
  if (piece) {
    cursor_->select_entity(piece);
  }
}

bool MovePicker::cancel() {
  const bool was_busy = picked_ || !view_->aim().reason.isEmpty();
  if (was_busy || hovered_) {
    pick(std::nullopt);
  }
  ++question_;
  return steps_->cancel() || was_busy;
}

bool MovePicker::back() {
  return steps_->back() || cancel();
}

bool MovePicker::play_at(const BoardSpot& spot) {
  const std::vector<const Choice*> moves = moves_to(spot);
  if (moves.empty()) {
    return false;
  }
  pick(std::nullopt);
  cursor_->select_entity(std::nullopt);
  if (moves.size() == 1) {
    cursor_->play(moves.front()->move.notation);
    return true;
  }
  auto* menu = new QMenu(view_);
  menu->setObjectName("which_move");
  menu->setAccessibleName(tr("Which move?"));
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (const Choice* choice : moves) {
    menu->addAction(without_mnemonics(to_qt(choice->move.notation)), this,
                    [this, notation = choice->move.notation] { cursor_->play(notation); });
  }
  menu->popup(spot.place ? view_->mapToGlobal(view_->position_of(spot.topmost().value()))
                         : QCursor::pos());
  menu->setActiveAction(menu->actions().front());
  return true;
}

bool MovePicker::click(const BoardSpot& spot) {
  if (is_for_steps(spot)) {
    picked_.reset();
    return step_tool_->click(spot);
  }
  if (play_at(spot)) {
    return true;
  }
  const std::optional<EntityId> piece = piece_at(spot);
  const std::optional<EntityId> before = picked_;
  if (piece || before) {
    pick(piece == before ? std::nullopt : piece);
  }
  return picked_.has_value();
}

void MovePicker::hover(const BoardSpot& spot) {
  const std::optional<EntityId> target = spot.thing ? spot.thing : spot.place;
  if (!steps_->openings().empty() && !picked_) {
    step_tool_->hover(spot);
  }
  if (is_for_steps(spot)) {
    hovered_.reset();
    ++question_;
    return;
  }
  if (choices_.empty() || std::exchange(hovered_, target) == target) {
    return;
  }
  ++question_;
  BoardAim aim{.picked = picked_, .targets = view_->aim().targets, .ready = view_->aim().ready};
  const std::vector<const Choice*> moves = moves_to(spot);
  if (!moves.empty()) {
    aim.under_pointer = moves.front()->gesture.targets;
    aim.price = price_of(frame(), moves.front()->move.cost);
  }
  view_->set_aim(std::move(aim));
  const bool could_move =
      picked_
          ? piece_at(spot) != picked_
          : !piece_at(spot) &&
                std::ranges::any_of(choices_, [](const Choice& one) { return !one.gesture.piece; });
  if (moves.empty() && target && could_move) {
    ask_why_not(*target);
  }
}

void MovePicker::ask_why_not(const EntityId& target) {
  cursor_->document().read(this, "why not",
                           [this, at = cursor_->frame()->moment, piece = picked_, target,
                            question = question_](Match& match) {
                             return [this, target, question,
                                     verdict = judge_gesture(match, at, piece, target)] {
                               if (question == question_) {
                                 show_reason(target, verdict);
                               }
                             };
                           });
}

void MovePicker::show_reason(const std::optional<EntityId>& target, const Verdict& verdict) {
  BoardAim aim = view_->aim();
  aim.reason = why_not(frame(), verdict);
  aim.too_dear = verdict.prereq == forbidden_by_cost;
  if (target && !aim.reason.isEmpty()) {
    aim.forbidden = containers_of(*frame().world, *target).back();
  } else {
    aim.forbidden.reset();
  }
  view_->set_aim(std::move(aim));
}

BoardTool::Grip MovePicker::grip(BoardSpot& spot) {
  if (is_for_steps(spot)) {
    return step_tool_->grip(spot);
  }
  const std::optional<EntityId> piece = piece_at(spot);
  if (!piece) {
    return Grip::board;
  }
  spot.thing = piece;
  pick(piece);
  return Grip::thing;
}

void MovePicker::drop(Grip grip, const BoardSpot& from, const BoardSpot& to) {
  if (steps_->is_busy()) {
    step_tool_->drop(grip, from, to);
    return;
  }
  if (grip != Grip::thing || !picked_) {
    return;
  }
  const EntityId piece = *picked_;
  if (play_at(to)) {
    view_->stage().skip_glide(piece);
  } else if (to.place != from.place) {
    // The piece goes back, and the reason stays until the pointer moves on.
    ++question_;
    hovered_ = to.thing ? to.thing : to.place;
    if (hovered_) {
      ask_why_not(*hovered_);
    }
  }
}

void MovePicker::play_typed(const QString& notation) {
  const std::optional<Offer>& offer = cursor_->offer();
  const auto mover = offer && offer->may_decide ? offer->player : std::nullopt;
  cursor_->document().read(this, {},
                           [this, at = cursor_->moment(), as = cursor_->viewer(), mover,
                            text = notation.toStdString()](Match& match) {
                             const Verdict verdict = match.judge(at, text, as);
                             const std::optional<Decision> begun =
                                 verdict.decision || !mover ? std::nullopt
                                                            : beginning(match, at, text, *mover);
                             return [this, at, as, text, verdict, begun] {
                               if (cursor_->moment() != at || cursor_->viewer() != as) {
                                 return;
                               }
                               if (verdict.decision) {
                                 cursor_->play(text);
                                 Q_EMIT typed_move_accepted();
                               } else if (begun && !steps_->openings().empty()) {
                                 steps_->resume(*begun);
                               } else {
                                 show_reason(std::nullopt, verdict);
                               }
                             };
                           });
}

}  // namespace elsewhen::ide
