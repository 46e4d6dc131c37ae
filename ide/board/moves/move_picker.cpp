#include "move_picker.h"

#include <algorithm>
#include <set>

#include <QMenu>

#include "elsewhen/stats.h"
#include "elsewhen/workbench.h"

#include "ide/controls.h"
#include "ide/table_game.h"
#include "ide/text.h"

#include "map/board_stats.h"
#include "map/containers.h"
#include "open_turn.h"
#include "playability.h"
#include "view/stage.h"
#include "words/verdict_text.h"

namespace elsewhen::ide {
namespace {

/// Whether the thing's owner is the player whose go it is.
bool belongs_to_mover(const World& world, const EntityId& thing) {
  return to_label(world.get(thing, keys::owner)) ==
         to_label(world.get(world_entity, keys::to_move));
}

}  // namespace

MovePicker::MovePicker(Cursor& cursor, BoardView& view, QObject* parent)
    : QObject(parent),
      cursor_(&cursor),
      view_(&view),
      steps_(new StepPicker(cursor, this)),
      step_tool_(new StepTool(cursor, *steps_, view, this)) {}

const Frame& MovePicker::frame() const {
  return view_->frame() ? *view_->frame() : *cursor_->frame();
}

bool MovePicker::prompts_for_moves() const {
  return frame().world->has_piles() ||
         (view_->stage().map().has_rooms && is_played_at_a_table(*frame().game));
}

bool MovePicker::is_for_steps(const BoardSpot& spot) const {
  if (steps_->is_busy()) {
    return true;
  }
  return !picked_ && step_tool_->takes(spot) && moves_to(spot).empty() &&
         (!spot.thing || !carries(*spot.thing));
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
  const bool is_own = !world.get(thing, keys::owner).is_nil() && belongs_to_mover(world, thing);
  const auto begins = [&](const Value& first) {
    return first == Value(thing) || (is_own && first == world.get(thing, keys::location));
  };
  return piece_at({.thing = thing}).has_value() || !steps_->starts_where(begins).empty();
}

bool MovePicker::carries(const EntityId& thing) const {
  return std::ranges::any_of(choices_,
                             [&](const Choice& one) { return one.gesture.piece == thing; });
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
    if (carries(thing)) {
      return thing;
    }
  }
  // One's own piece can be picked up even if it is stuck, to see why it is.
  const auto own = std::ranges::find_if(
      things, [&](const EntityId& thing) { return belongs_to_mover(world, thing); });
  return own == things.end() ? std::nullopt : std::optional(*own);
}

void MovePicker::pick(const std::optional<EntityId>& piece) {
  picked_ = piece;
  hovered_.reset();
  ++request_;
  std::set<EntityId> targets;
  for (const Choice& choice : choices_) {
    if (piece && choice.gesture.piece == piece) {
      targets.insert(choice.gesture.targets.begin(), choice.gesture.targets.end());
    }
  }
  view_->set_aim({.picked = piece, .targets = std::vector(targets.begin(), targets.end())});
  if (piece) {
    cursor_->select_entity(piece);
  }
}

bool MovePicker::cancel() {
  const bool was_busy = picked_ || !view_->aim().reason.isEmpty();
  if (was_busy || hovered_) {
    pick(std::nullopt);
  }
  ++request_;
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
  } else {
    ask_which(moves, spot);
  }
  return true;
}

void MovePicker::ask_which(const std::vector<const Choice*>& moves, const BoardSpot& spot) {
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
    ++request_;
    return;
  }
  if (choices_.empty() || std::exchange(hovered_, target) == target) {
    return;
  }
  ++request_;
  BoardAim aim{.picked = picked_, .targets = view_->aim().targets, .ready = view_->aim().ready};
  const std::vector<const Choice*> moves = moves_to(spot);
  if (!moves.empty()) {
    aim.under_pointer = moves.front()->gesture.targets;
    aim.price = price_of(frame(), moves.front()->move.cost);
  }
  view_->set_aim(std::move(aim));
  if (moves.empty() && target && might_be_meant(spot)) {
    ask_why_not(*target);
  }
}

bool MovePicker::might_be_meant(const BoardSpot& spot) const {
  if (picked_) {
    return piece_at(spot) != picked_;
  }
  const auto needs_no_piece = [](const Choice& one) { return !one.gesture.piece; };
  return !piece_at(spot) && std::ranges::any_of(choices_, needs_no_piece);
}

void MovePicker::ask_why_not(const EntityId& target) {
  const auto job = [this, at = cursor_->frame()->moment, piece = picked_, target,
                    request = request_](Match& match) {
    const Verdict verdict = judge_gesture(match, at, piece, target);
    return [this, target, request, verdict] {
      if (request == request_) {
        show_reason(target, verdict);
      }
    };
  };
  cursor_->document().read(this, "why not", job);
}

void MovePicker::show_reason(const std::optional<EntityId>& target, const Verdict& verdict) {
  BoardAim aim = view_->aim();
  aim.reason = why_not(frame(), verdict);
  aim.too_dear = verdict.prereq == forbidden_by_cost;
  if (target && !aim.reason.isEmpty()) {
    aim.forbidden = outermost_of(*frame().world, *target);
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
    ++request_;
    hovered_ = to.thing ? to.thing : to.place;
    if (hovered_) {
      ask_why_not(*hovered_);
    }
  }
}

void MovePicker::play_typed(const QString& notation) {
  const std::optional<Offer>& offer = cursor_->offer();
  const auto mover = offer && offer->may_decide ? offer->player : std::nullopt;
  const auto job = [this, at = cursor_->moment(), as = cursor_->viewer(), mover,
                    text = notation.toStdString()](Match& match) {
    const Verdict verdict = match.judge(at, text, as);
    std::optional<Decision> begun;
    if (!verdict.decision && mover) {
      begun = OpenTurn(match, at, mover).referee().judge_beginning(text).decision;
    }
    return [this, at, as, text, verdict, begun] {
      if (cursor_->moment() == at && cursor_->viewer() == as) {
        take_typed(text, verdict, begun);
      }
    };
  };
  cursor_->document().read(this, {}, job);
}

void MovePicker::take_typed(const std::string& notation, const Verdict& verdict,
                            const std::optional<Decision>& begun) {
  if (verdict.decision) {
    cursor_->play(notation);
    Q_EMIT typed_move_accepted();
  } else if (begun && !steps_->openings().empty()) {
    steps_->resume(*begun);
  } else {
    show_reason(std::nullopt, verdict);
  }
}

}  // namespace elsewhen::ide
