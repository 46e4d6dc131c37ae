#include "log_text.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <ranges>
#include <span>

#include <fmt/core.h>

#include "elsewhen/archive.h"
#include "elsewhen/engine_cards.h"
#include "elsewhen/plans.h"
#include "elsewhen/question.h"
#include "elsewhen/secrets.h"
#include "elsewhen/stats.h"

#include "wording.h"

namespace elsewhen::cli {
namespace {

/// Of the engine's stats, those that only count, or that a sentence tells better.
bool is_left_out(const Key& key) {
  constexpr std::array left_out{keys::next,      keys::idle,     keys::serial,
                                keys::questions, waiting_key,    sealed_key,
                                read_key,        keys::together, contradiction_key};
  return std::ranges::count(left_out, key) > 0 || key.view().starts_with(awake_prefix);
}

/// Whether it is one of the engine's effects whose changes would not say what it did.
bool needs_sentence(const Effect& effect) {
  static constexpr std::array cards{&answer_name,
                                    &engine_cards::ask,
                                    &engine_cards::cancel_plan,
                                    &engine_cards::follow_plan,
                                    &engine_cards::read,
                                    &engine_cards::reveal,
                                    &engine_cards::seal};
  return effect.source.empty() &&
         std::ranges::any_of(cards, [&effect](const Text* card) { return *card == effect.card; });
}

/// Some changes in a row, as one line of the log. It has no words if they are not worth one.
struct Passage {
  std::size_t changes = 1;
  Row words{};
};

Passage plain_passage(const Change& change) {
  return {1,
          {stat_name(change.entity, change.key), transition(change.old_value, change.new_value)}};
}

Passage intervention(const Change& change) {
  const Value& trace = change.new_value;
  if (trace.is_nil()) {
    return {};
  }
  if (change.key == cancelled_key) {
    return {1, {Line("cancels ").add(to_label(trace), styles::strong)}};
  }
  return {1,
          {Line("alters ").add(to_label(trace.at("event")), styles::strong),
           transition(trace.at("old"), trace.at("new"))}};
}

Passage passage_of_world(const Change& change) {
  const bool is_trace = change.key == altered_key || change.key == cancelled_key;
  return is_trace ? intervention(change) : plain_passage(change);
}

/// How many changes from the first on are of its entity, and have nil on that side.
std::size_t run_of_nils(std::span<const Change> changes, const Value Change::*side) {
  const auto end = std::ranges::find_if_not(changes, [&](const Change& change) {
    return change.entity == changes.front().entity && (change.*side).is_nil();
  });
  return static_cast<std::size_t>(end - changes.begin());
}

/// None unless the changes begin by making an entity with some stats.
std::optional<Passage> creation(std::span<const Change> changes, bool is_seen) {
  const Change& first = changes.front();
  const std::size_t count = first.key == keys::kind ? run_of_nils(changes, &Change::old_value) : 0;
  if (count < 2) {
    return std::nullopt;
  }
  Line line = Line(is_seen ? "appears: " : "new ", styles::good).add(to_label(first.new_value));
  for (const Change& stat : changes.subspan(1, count - 1)) {
    if (first.new_value != Value(kinds::plan) || stat.key != Key("steps")) {
      line.add(fmt::format("  {}=", stat.key.view()), styles::faint).add(to_string(stat.new_value));
    }
  }
  return Passage{count, {first.entity.view(), line}};
}

/// None unless the changes begin by clearing an entity's stats, up to its kind.
std::optional<Passage> destruction(const TurnOutline& outline, std::span<const Change> changes,
                                   bool is_seen) {
  const auto cleared = changes.first(run_of_nils(changes, &Change::new_value));
  const auto kind = std::ranges::find(cleared, keys::kind, &Change::key);
  if (kind == cleared.end()) {
    return std::nullopt;
  }
  const auto count = static_cast<std::size_t>(kind - cleared.begin()) + 1;
  const bool ends_by_itself =
      kind->old_value == Value(kinds::plan) && needs_sentence(outline.effect(kind->effect));
  const Line fate(is_seen ? "disappears" : "destroyed", styles::bad);
  return Passage{count, ends_by_itself ? Row() : Row{kind->entity.view(), fate}};
}

/// The first of an effect's remaining changes, with those that make or destroy an entity with it.
Passage passage_from(const TurnOutline& outline, std::span<const Change> changes, bool is_seen) {
  const Change& first = changes.front();
  if (is_left_out(first.key)) {
    return {};
  }
  if (first.entity == world_entity) {
    return passage_of_world(first);
  }
  if (const std::optional<Passage> made = creation(changes, is_seen)) {
    return *made;
  }
  if (const std::optional<Passage> destroyed = destruction(outline, changes, is_seen)) {
    return *destroyed;
  }
  return !is_engines_key(first.key) && outline.is_bookkeeping(first) ? Passage{}
                                                                     : plain_passage(first);
}

class TurnPrinter {
public:
  TurnPrinter(Console& console, const LogStyle& style) : console_(&console), style_(style) {}

  void print(const TurnOutline& outline) const {
    const TurnRecord& record = outline.record();
    console_->print(Line(fmt::format("turn {}", record.turn.number), styles::strong));
    for (std::size_t number = 1; number <= record.moves.size(); ++number) {
      const Move& move = record.moves[number - 1];
      Line line = Line("  ").append(move_line(move));
      if (move.kind == MoveKind::setup && !style_.whole_set_up) {
        console_->print(line.add(
            fmt::format(": {}, which --all lists", count_of(move.last_tick.number, "change"))));
      } else {
        console_->print(line);
        print_effects(outline, outline.effects_of(number));
      }
    }
  }

private:
  /// Each under the effect that set it off.
  void print_effects(const TurnOutline& outline, const std::vector<std::size_t>& effects) const {
    std::map<std::size_t, std::vector<std::size_t>> set_off;
    std::vector<std::pair<std::size_t, std::size_t>> pending;  // An effect and its depth.
    for (const std::size_t number : std::views::reverse(effects)) {
      if (const std::size_t parent = outline.effect(number).parent; parent >= effects.front()) {
        set_off[parent].push_back(number);
      } else {
        pending.emplace_back(number, 0);
      }
    }
    while (!pending.empty()) {
      const auto [number, depth] = pending.back();
      pending.pop_back();
      const bool is_shown = style_.all || !outline.is_quiet(number);
      if (is_shown) {
        print_effect(outline, number, depth);
      }
      for (const std::size_t child : set_off[number]) {
        pending.emplace_back(child, is_shown ? depth + 1 : depth);
      }
    }
  }

  void print_effect(const TurnOutline& outline, std::size_t number, std::size_t depth) const {
    constexpr std::size_t deepest = 16;
    const Effect& effect = outline.effect(number);
    const std::size_t margin = 4 + 2 * std::min(depth, deepest);
    console_->print(
        Line()
            .indent(margin)
            .add(depth > deepest ? fmt::format("[depth {}] ", depth) : "", styles::faint)
            .append(effect_line(effect)));
    if (style_.is_seen || needs_sentence(effect)) {
      console_->print(Line().indent(margin + 2).add(outline.sentence(number)));
    }
    std::vector<Row> rows;
    const TurnRecord& record = outline.record();
    const std::vector<Tick>& ticks = outline.ticks_of(number);
    for (std::size_t index = 0; index < ticks.size();) {
      const Change& change = record.change_at(ticks[index]);
      const Passage passage =
          style_.all
              ? plain_passage(change)
              : passage_from(outline, {&change, style_.whole_set_up ? 1 : ticks.size() - index},
                             style_.is_seen);
      index += passage.changes;
      if (!passage.words.empty()) {
        Row& row = rows.emplace_back(passage.words);
        row.insert(row.begin(),
                   Line(fmt::format("@{}.{}", record.turn.number, ticks[index - 1].number),
                        styles::faint));
      }
    }
    console_->print_table(rows, margin + 2);
  }

  Console* console_;
  LogStyle style_;
};

}  // namespace

void print_turn(Console& console, const TurnOutline& outline, const LogStyle& style) {
  TurnPrinter(console, style).print(outline);
}

}  // namespace elsewhen::cli
