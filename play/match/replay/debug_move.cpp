#include "elsewhen/debug_move.h"

#include <algorithm>
#include <set>

#include "elsewhen/ancestry.h"
#include "elsewhen/debugger.h"
#include "elsewhen/error.h"
#include "elsewhen/steps.h"

#include "reenactment.h"

namespace elsewhen {
namespace {

bool is_alike(const Effect& one, const Effect& other) {
  return same_firing(one, other) && one.card == other.card;
}

/// How many effects like the one of that number have changed something before it. This tells it
/// from the others while its turn is played, when those that will come to nothing have numbers too.
std::size_t count_forerunners(const TurnRecord& record, std::size_t effect) {
  std::set<std::size_t> forerunners;
  for (const Change& change : record.changes) {
    if (change.effect < effect &&
        is_alike(record.effects[change.effect - 1], record.effects[effect - 1])) {
      forerunners.insert(change.effect);
    }
  }
  return forerunners.size();
}

/// Whether `card` is about to run for that effect of the source.
bool has_come_to(const TurnRecord& source, std::size_t effect, const TurnRecord& played,
                 const Card& card) {
  const Effect& wanted = source.effects[effect - 1];
  return card.name == wanted.card && !played.effects.empty() &&
         is_alike(played.effects.back(), wanted) &&
         count_forerunners(played, played.effects.size()) >= count_forerunners(source, effect);
}

bool is_in_facade(const Journal& journal) {
  const std::vector<Effect>& effects = journal.present().effects;
  return !effects.empty() && effects.back().event == events::view;
}

/// Whether the move at that index is the end of a turn, which runs with the decision before it.
bool ends_a_decision(const TurnRecord& source, std::size_t index) {
  return index > 0 && index < source.moves.size() && source.moves[index].kind == MoveKind::world &&
         source.moves[index - 1].kind == MoveKind::decision;
}

/// The index of the move from which to watch.
std::size_t find_move(const TurnRecord& source, Tick tick, std::size_t effect) {
  const auto reaching = std::ranges::lower_bound(source.moves, tick, {}, &Move::last_tick);
  std::size_t index = effect > 0
                          ? source.move_of(effect) - 1
                          : std::min(static_cast<std::size_t>(reaching - source.moves.begin()),
                                     source.moves.size() - 1);
  return ends_a_decision(source, index) ? index - 1 : index;
}

}  // namespace

void debug_move(Match& match, const Moment& at, std::size_t effect) {
  const std::shared_ptr<Debugger>& debugger = match.shelf().host().debugger;
  const TurnRecord source = match.history().turn(at.branch, at.turn);
  if (!debugger || source.moves.empty() || effect > source.effects.size()) {
    throw Error(ErrorKind::bad_request,
                debugger ? "there is no such move" : "there is no debugger");
  }
  const std::size_t first = find_move(source, at.tick, effect);
  if (source.moves[first].kind == MoveKind::edit) {
    throw Error(ErrorKind::bad_request, "this move is an edit, in which no card runs");
  }
  const bool seeks_effect = effect > 0 && !source.effects[effect - 1].source.empty();
  const bool is_set_up = at.turn == Turn(0);
  World world = is_set_up
                    ? World()
                    : match.world_at(end_of_turn(match.history(), at.branch, at.turn.previous()));
  Journal journal(world, {.turn = is_set_up ? at.turn : at.turn.previous()});

  std::optional<Debugger::Aside> aside(std::in_place, debugger);
  bool is_seeking = false;
  const Witness witness{.card_ran = [&](const Card& card) {
    const bool acts = card.kind == CardKind::action || card.name == setup_hook;
    // A facade is an action too, but only serves to read the move.
    if (is_seeking && acts &&
        (seeks_effect ? has_come_to(source, effect, journal.present(), card)
                      : !is_in_facade(journal))) {
      is_seeking = false;
      aside.reset();
      debugger->resume(Debugger::Step::into);
    }
  }};
  Sitting sitting(
      match.shelf(), journal, [&at] { return at.branch; }, &witness);
  Reenactment reenactment(sitting);
  const std::size_t last = ends_a_decision(source, first + 1) ? first + 1 : first;
  for (std::size_t index = 0; index <= last; ++index) {
    if (index == first) {
      is_seeking = true;
      if (!seeks_effect) {
        aside.reset();
      }
    }
    if (source.moves[index].kind == MoveKind::setup) {
      const SetupInputs inputs(source.moves[index]);
      sitting.set_up(match.shelf().get(inputs.rules), inputs.seed, inputs.options);
    } else if (const std::optional<std::string> refusal = reenactment.follow(source, index)) {
      throw Error(ErrorKind::illegal_move, "the move cannot be made again: " + *refusal,
                  {.where = match.name(at)});
    }
  }
}

}  // namespace elsewhen
