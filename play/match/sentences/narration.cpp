#include <algorithm>
#include <utility>

#include "elsewhen/card.h"
#include "elsewhen/engine_cards.h"
#include "elsewhen/secrets.h"
#include "elsewhen/viewpoint.h"

#include "effect_view.h"
#include "engine_sentence.h"
#include "look/look_internals.h"
#include "plain_sentence.h"
#include "plan_sentence.h"

/// What a Look says of effects and moves.

namespace elsewhen {
namespace {

/// The number of the first effect that the move's own rule had, or 0.
std::size_t own_effect_of(const TurnRecord& record, std::size_t move) {
  const std::size_t last = std::min(record.moves[move - 1].last_effect, record.effects.size());
  for (std::size_t before = move > 1 ? record.moves[move - 2].last_effect : 0; before < last;
       ++before) {
    if (const Effect& effect = record.effects[before]; effect.parent == 0 && effect.event.empty()) {
      return before + 1;
    }
  }
  return 0;
}

/// What the game says of the effect's card. Null if it says nothing.
const LookSheet::Face* face_of(const EffectView& view) {
  const auto face = view.sheet().cards.find(card_name(view.effect().card));
  // An edit and the set-up have no rule, and are not the cards that may share their names.
  const bool is_card = !view.effect().rule.empty() || view.is_engines(unseen_card);
  return face == view.sheet().cards.end() || !is_card || view.is_payment() ? nullptr
                                                                           : &face->second;
}

/// The name of the move, given its first effect.
Text move_made_in(const EffectView& view) {
  const auto sealed = std::ranges::find(view.recorded(), sealed_key, &Change::key);
  return sealed == view.recorded().end() ? view.effect().rule
                                         : Text(to_label(sealed->new_value.at("move")));
}

}  // namespace

std::string Look::sentence(const World& world, const TurnRecord& record, std::size_t effect) const {
  if (effect == 0 || effect > record.effects.size()) {
    return "";
  }
  const EffectView view(parts_->sheet, world, record, effect);
  std::optional<std::string> words = engine_sentence(view, record, effect);
  if (const LookSheet::Face* face = words ? nullptr : face_of(view)) {
    words = view.first_of(face->sentences);
  }
  return words ? std::move(*words) : plain_sentence(view);
}

std::string Look::decision(const World& world, const TurnRecord& record, std::size_t move) const {
  if (move == 0 || move > record.moves.size()) {
    return "";
  }
  if (std::optional<std::string> answer = text_of_answer(record, move)) {
    return std::move(*answer);
  }
  const Move& made = record.moves[move - 1];
  const LookSheet& sheet = parts_->sheet;
  const std::size_t effect = made.kind == MoveKind::decision ? own_effect_of(record, move) : 0;
  if (effect == 0) {
    return made.notation;
  }
  const EffectView view(sheet, world, record, effect);
  const auto face = sheet.moves.find(move_made_in(view));
  return face == sheet.moves.end()
             ? made.notation
             : view.first_of(face->second.sentences, made).value_or(made.notation);
}

bool Look::is_quiet(const World& world, const TurnRecord& record, std::size_t effect) const {
  if (effect == 0 || effect > record.effects.size()) {
    return false;
  }
  const EffectView view(parts_->sheet, world, record, effect);
  if (view.is_engines(engine_cards::wake) || view.is_engines(engine_cards::next_player)) {
    return true;
  }
  if (view.is_engines(engine_cards::follow_plan)) {
    const LookSheet::PlanWords* words = words_for_plan(view, view.effect().subject);
    return words != nullptr && words->quiet;
  }
  if (const LookSheet::Face* face = face_of(view); face != nullptr && face->quiet) {
    return true;
  }
  const bool is_unseen = view.is_engines(unseen_card);
  if ((view.effect().rule.empty() && !is_unseen) || view.is_engines(engine_cards::no_change)) {
    return false;
  }
  const auto is_no_news = [&view](const Change& change) { return view.is_bookkeeping(change); };
  return std::ranges::all_of(view.recorded(), is_no_news) &&
         sentence(world, record, effect) == nothing_changes;
}

bool Look::is_bookkeeping(const World& world, const TurnRecord& record,
                          const Change& change) const {
  return EffectView(parts_->sheet, world, record, change.effect).is_bookkeeping(change);
}

Narrator Look::narrator() const {
  return {[look = *this](const World& world, const TurnRecord& record, std::size_t effect) {
            return look.is_quiet(world, record, effect) ? "" : look.sentence(world, record, effect);
          },
          [look = *this](const World& world, const TurnRecord& record, std::size_t move) {
            const std::string words = look.decision(world, record, move);
            return words == record.moves.at(move - 1).notation ? "" : words;
          }};
}

}  // namespace elsewhen
