#include <algorithm>
#include <map>
#include <ranges>
#include <span>

#include <fmt/core.h>

#include "elsewhen/stats.h"

#include "flags.h"
#include "interrupt.h"
#include "shapes.h"
#include "wording.h"

namespace elsewhen::cli {
namespace {

/// A turn's records up to a tick, arranged by what holds what.
class TurnOutline {
public:
  TurnOutline(TurnRecord record, Tick last)
      : record_(std::move(record)), ticks_(record_.effects.size() + 1) {
    if (last < record_.last_tick()) {
      last_effect_ = last == Tick(0) ? 0 : record_.change_at(last).effect;
      record_.moves.resize(last == Tick(0) ? 0 : record_.move_of(last_effect_));
    }
    for (Tick tick(1); tick <= last; tick = tick.next()) {
      ticks_.at(record_.change_at(tick).effect).push_back(tick);
    }
  }

  const TurnRecord& record() const { return record_; }
  const Effect& effect(std::size_t number) const { return record_.effects.at(number - 1); }
  const std::vector<Tick>& ticks_of(std::size_t effect) const { return ticks_.at(effect); }

  /// The numbers of a move's effects, by the move's number.
  std::vector<std::size_t> effects_of(std::size_t move) const {
    std::vector<std::size_t> numbers;
    const std::size_t first = move > 1 ? record_.moves.at(move - 2).last_effect + 1 : 1;
    const std::size_t last = std::min(record_.moves.at(move - 1).last_effect, last_effect_);
    for (std::size_t number = first; number <= last; ++number) {
      numbers.push_back(number);
    }
    return numbers;
  }

private:
  TurnRecord record_;
  std::vector<std::vector<Tick>> ticks_;
  std::size_t last_effect_ = record_.effects.size();
};

Json turn_json(const TurnOutline& outline) {
  const TurnRecord& record = outline.record();
  const auto effect_json = [&](std::size_t number) {
    const Effect& effect = outline.effect(number);
    const Json changes = Json::array(outline.ticks_of(number), [&record](Tick tick) {
      return change_json(record.change_at(tick), tick);
    });
    return Json::object(
        Json::Fields{{"number", number},
                     {"parent", effect.parent == 0 ? Json() : Json(effect.parent)}} +
        effect_fields(effect) + Json::Fields{{"changes", changes}});
  };
  std::vector<Json> moves;
  for (std::size_t number = 1; number <= record.moves.size(); ++number) {
    moves.push_back(Json::object(
        move_fields(record.moves[number - 1], number) +
        Json::Fields{{"effects", Json::array(outline.effects_of(number), effect_json)}}));
  }
  return Json::object({{"turn", record.turn.number}, {"moves", Json::array(moves)}});
}

bool is_bookkeeping(const Change& change) {
  return change.entity == world_entity &&
         (change.key == keys::next || change.key == keys::idle || change.key == keys::serial);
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

/// The first of an effect's remaining changes, with those that make or destroy an entity with it.
Passage passage_from(std::span<const Change> changes) {
  const Change& first = changes.front();
  if (first.entity == world_entity) {
    if (first.key == altered_key || first.key == cancelled_key) {
      return intervention(first);
    }
    return is_bookkeeping(first) ? Passage{} : plain_passage(first);
  }
  std::size_t count = 1;
  const auto goes_on = [&](const Value Change::*side) {
    return count < changes.size() && changes[count].entity == first.entity &&
           (changes[count].*side).is_nil();
  };
  if (first.key == keys::kind && first.old_value.is_nil() && goes_on(&Change::old_value)) {
    Line line = Line("new ", styles::good).add(to_label(first.new_value));
    for (; goes_on(&Change::old_value); ++count) {
      line.add(fmt::format("  {}=", changes[count].key.view()), styles::faint)
          .add(to_string(changes[count].new_value));
    }
    return {count, {first.entity.view(), line}};
  }
  while (first.new_value.is_nil() && changes[count - 1].key != keys::kind &&
         goes_on(&Change::new_value)) {
    ++count;
  }
  if (first.new_value.is_nil() && changes[count - 1].key == keys::kind) {
    return {count, {first.entity.view(), Line("destroyed", styles::bad)}};
  }
  return plain_passage(first);
}

/// The engine's own passing of the move, which the next decision shows anyway.
bool is_bookkeeping(const Effect& effect) {
  return effect.rule.empty() && effect.card == "next_player";
}

class TurnPrinter {
public:
  TurnPrinter(Console& console, bool all, bool whole_set_up)
      : console_(&console), all_(all), whole_set_up_(whole_set_up) {}

  void print(const TurnOutline& outline) const {
    const TurnRecord& record = outline.record();
    console_->print(Line(fmt::format("turn {}", record.turn.number), styles::strong));
    for (std::size_t number = 1; number <= record.moves.size(); ++number) {
      const Move& move = record.moves[number - 1];
      Line line = Line("  ").append(move_line(move));
      if (move.kind == MoveKind::setup && !whole_set_up_) {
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
      print_effect(outline, number, depth);
      for (const std::size_t child : set_off[number]) {
        pending.emplace_back(child, depth + 1);
      }
    }
  }

  void print_effect(const TurnOutline& outline, std::size_t number, std::size_t depth) const {
    constexpr std::size_t deepest = 16;
    const Effect& effect = outline.effect(number);
    if (!all_ && is_bookkeeping(effect)) {
      return;
    }
    const std::size_t margin = 4 + 2 * std::min(depth, deepest);
    console_->print(
        Line()
            .indent(margin)
            .add(depth > deepest ? fmt::format("[depth {}] ", depth) : "", styles::faint)
            .append(effect_line(effect)));
    std::vector<Row> rows;
    const TurnRecord& record = outline.record();
    const std::vector<Tick>& ticks = outline.ticks_of(number);
    for (std::size_t index = 0; index < ticks.size();) {
      const Change& change = record.change_at(ticks[index]);
      const Passage passage =
          all_ ? plain_passage(change)
               : passage_from({&change, whole_set_up_ ? 1 : ticks.size() - index});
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
  bool all_;
  bool whole_set_up_;
};

Turn first_turn(const Arguments& arguments, const Match& match, const Moment& at) {
  if (const auto from = arguments.number("--from", 0, at.turn.number)) {
    return Turn(*from);
  }
  return names_whole_branch(arguments, match) ? Turn(0) : at.turn;
}

Exit log(const Arguments& arguments, Console& console) {
  const Match match = open_match(arguments, console, Access::read);
  const Moment at = moment_from(arguments, match);
  const Turn first = first_turn(arguments, match, at);
  const bool all = arguments.has("--all");
  const TurnPrinter printer(console, all,
                            all || (at.turn == Turn(0) && !names_whole_branch(arguments, match)));

  const std::function<bool()> should_stop = console.stop_request();
  console.begin_list({{"at", moment_json(match, at)}}, "turns");
  Turn turn = first;
  for (; turn <= at.turn && !should_stop(); turn = turn.next()) {
    TurnRecord record = match.history().turn(at.branch, turn);
    const Tick last = turn == at.turn ? at.tick : record.last_tick();
    const TurnOutline outline(std::move(record), last);
    if (console.wants_json()) {
      console.add_item(turn_json(outline));
    } else {
      printer.print(outline);
    }
  }
  const bool stopped = turn <= at.turn && was_interrupted();
  console.end_list({{"stopped", stopped}});
  return stopped ? Exit::stopped : Exit::done;
}

}  // namespace

Command log_command() {
  return {
      .name = "log",
      .summary = "list what happened: turn, move, effect, change",
      .forms = {"FILE [--at MOMENT] [--from TURN] [--all]"},
      .details =
          "With --at BRANCH it lists the whole branch, and with BRANCH@TURN that turn. An effect\n"
          "stands under the one that set it off, and a change after its @TURN.TICK.",
      .operands = {{"FILE"}},
      .flags = {at_flag,
                {"--from", "TURN", "begin with this turn"},
                {"--all", "", "every change, also the set-up's and the engine's own"}},
      .examples = {"match.db --at main@12", "match.db --at main-2 --from 10"},
      .perform = log};
}

}  // namespace elsewhen::cli
