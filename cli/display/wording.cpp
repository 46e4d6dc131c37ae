#include "wording.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "elsewhen/result_name.h"
#include "elsewhen/secrets.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

#include "console/characters.h"

namespace elsewhen::cli {

std::string count_of(std::int64_t count, std::string_view noun) {
  const std::string_view plural = noun.ends_with("ch") ? "es" : "s";
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : plural);
}

std::string count_of(std::size_t count, std::string_view noun) {
  return count_of(static_cast<std::int64_t>(count), noun);
}

Line moment_line(const Match& match, const Moment& moment) {
  return {match.name(moment), styles::name};
}

Line moment_line(const Outlook& outlook, const Moment& moment) {
  return {outlook.stamp(moment).name, styles::name};
}

std::string stat_name(const EntityId& entity, const Key& key) {
  return fmt::format("{}.{}", entity.view(), key.view());
}

Line transition(const Value& old_value, const Value& new_value) {
  return Line(to_string(old_value)).add(" → ", styles::faint).add(to_string(new_value));
}

Line move_line(const Move& move) {
  switch (move.kind) {
    case MoveKind::setup:
      return "the set-up";
    case MoveKind::world:
      return "the world's phase";
    case MoveKind::edit:
      return move.notation.empty() ? "an edit that changes nothing"
                                   : Line("edit: ").add(move.notation, styles::strong);
    case MoveKind::decision:
      break;
  }
  return Line(move.player.value_or(world_entity).view())
      .add(" plays ")
      .add(move.notation, styles::strong);
}

Line effect_line(const Effect& effect) {
  std::string origin;
  const auto mention = [&origin](std::string_view lead, const Text& text) {
    if (!text.empty()) {
      origin += fmt::format("{}{}{}", origin.empty() ? "" : ", ", lead, text.view());
    }
  };
  mention("rule ", effect.rule);
  mention("event ", effect.event);
  mention("", effect.source);
  Line line = Line(effect.card.view(), styles::marked).add(" on ").add(effect.subject.view());
  return origin.empty() ? line : line.add("  ").add(fmt::format("({})", origin), styles::faint);
}

std::string names_of(const std::vector<EntityId>& entities) {
  std::vector<std::string> names(entities.size());
  std::ranges::transform(entities, names.begin(), &EntityId::str);
  return listing(names);
}

void print_status(Console& console, const World& world) {
  print_status(console, world, players_to_move(world));
}

void print_status(Console& console, const World& world, const std::vector<EntityId>& deciding) {
  const Value& result = world.get(world_entity, keys::result);
  if (!result.is_nil()) {
    const bool is_lost = result == Value(lost_result);
    console.print(Line("Result: ")
                      .add(say_result(to_label(result)), is_lost ? styles::bad : styles::good)
                      .add("."));
  } else if (has_finished(world)) {
    console.print("The match has finished.");
  } else if (!deciding.empty()) {
    const bool is_sealing = world.get(world_entity, keys::questions).is_nil() &&
                            !world.get(world_entity, keys::together).is_nil();
    console.print(Line(is_sealing ? "Yet to choose: " : "To move: ")
                      .add(names_of(deciding), styles::strong)
                      .add("."));
  }
}

void print_departure(Console& console, const Outlook& outlook, const Moment& asked,
                     const Outcome& outcome) {
  if (outcome.start.time() != asked.time()) {
    const bool earlier = outcome.start.time() < asked.time();
    console.print(moment_line(outlook, asked)
                      .add(earlier ? " is inside a step, so this starts before that step, at "
                                   : " is inside the set-up, so this starts after it, at ")
                      .append(moment_line(outlook, outcome.start))
                      .add("."));
  }
  const Branch branch = outlook.match().history().branch(outcome.end.branch);
  if (outcome.forked && branch.fork) {
    // Moves that were on record already may have led to the fork from another branch or turn.
    const bool at_start = branch.fork->time() == outcome.start.time();
    const Moment fork{branch.fork->parent, branch.fork->turn, branch.fork->tick};
    console.print(Line("Forked at ")
                      .append(moment_line(outlook, at_start ? outcome.start : fork))
                      .add(" to the new branch ")
                      .add(branch.label.name, styles::name)
                      .add("."));
  }
}

void print_notes(Console& console, const std::vector<Note>& notes,
                 const std::function<Row(const Note&)>& lead, std::size_t indent) {
  std::vector<Row> heads;
  Columns columns;
  for (const Note& note : notes) {
    Row& head = heads.emplace_back(lead(note));
    head.emplace_back(note.key.empty() ? note.kind : note.kind + ' ' + note.key,
                      note.kind == note_kinds::bookmark ? styles::marked : styles::faint);
    columns.fit(head);
  }
  for (std::size_t index = 0; index < notes.size(); ++index) {
    Line head = Line().indent(indent).append(columns.join(heads[index]));
    const std::size_t margin = std::max(indent + columns.span(), head.width() + 1);
    for (const std::string_view paragraph : lines_of(notes[index].text)) {
      for (const std::string_view line : wrapped(paragraph, console.room_after(margin))) {
        console.print(std::exchange(head, {}).pad_to(margin).add(line));
      }
    }
    if (head.width() > 0) {
      console.print(head);
    }
  }
}

void print_indented(Console& console, std::string_view message) {
  for (const std::string_view line : lines_of(message)) {
    console.print("  " + without_tabs(line));
  }
}

void print_differences(Console& console, const std::vector<Difference>& differences,
                       const Line& left, const Line& right) {
  const auto cell = [](const Value& value) {
    return Line(to_string(value), value.is_nil() ? styles::faint : styles::plain);
  };
  std::vector<Row> rows{{Line("stat", styles::faint), left, right}};
  for (const Difference& one : differences) {
    rows.push_back({stat_name(one.entity, one.key), cell(one.left), cell(one.right)});
  }
  console.print_table(rows, 2);
}

}  // namespace elsewhen::cli
