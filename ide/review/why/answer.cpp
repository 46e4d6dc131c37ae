#include "answer.h"

#include "elsewhen/error.h"
#include "elsewhen/stats.h"

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

/// Without its function, which belongs to an interpreter.
std::optional<Card> as_used(const Card* card, const Text& use) {
  if (card == nullptr) {
    return std::nullopt;
  }
  try {
    const Card used = with_arguments(*card, read_card_use(use.view()));
    return Card{used.name, used.kind, used.description, used.source};
  } catch (const Error&) {
    return Card{card->name, card->kind, card->description, card->source};
  }
}

}  // namespace

void Answer::add_reason(const QString& sentence) {
  lines.push_back({.name = "why_reason", .caption = {}, .text = sentence, .is_reason = true});
}

void Answer::add_card(const QString& caption, const Card& card, const Look& look) {
  lines.push_back({"why_card", caption, to_qt(look.card(card.name).title),
                   [name = card.name](Cursor& cursor) { Q_EMIT cursor.card_wanted(name); }});
  add_description(card.description);
}

void Answer::add_description(const std::string& description) {
  if (!description.empty()) {
    lines.push_back({"why_description", {}, to_qt(description)});
  }
}

void Answer::add_source(const Text& source) {
  if (!source.empty()) {
    lines.push_back({"why_source", QObject::tr("Source"), to_qt(source),
                     [source](Cursor& cursor) { show_source(cursor, source); }});
  }
}

std::optional<Card> card_at(Match& match, const Moment& at, const GameInfo& game, CardKind kind,
                            const Text& use) {
  if (game.playable && match.world_at(at).get(world_entity, keys::rules) != Value(game.version)) {
    return as_used(match.rules_at(at)->find_card(kind, use), use);
  }
  return as_used(game.card(kind, use), use);
}

}  // namespace elsewhen::ide
