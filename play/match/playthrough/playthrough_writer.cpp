#include "playthrough_writer.h"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "elsewhen/playthrough.h"
#include "elsewhen/result_name.h"
#include "elsewhen/review.h"
#include "elsewhen/standings.h"
#include "elsewhen/steps.h"
#include "elsewhen/value_json.h"

#include "playthrough_words.h"

namespace elsewhen {
namespace {

namespace words = playthrough_words;

bool is_control(char character) {
  return static_cast<unsigned char>(character) < ' ';
}

std::string on_one_line(std::string text) {
  std::ranges::replace_if(text, is_control, ' ');
  text.erase(text.find_last_not_of(' ') + 1);
  return text;
}

/// As it is if it can be read back so, and otherwise as JSON.
std::string readable(const std::string& text, std::string_view ended_by) {
  const bool is_plain = !text.empty() && text == on_one_line(text) && !text.starts_with('"') &&
                        text.find(ended_by) == std::string::npos;
  return is_plain ? text : to_json(text);
}

std::string preamble(const Value& set_up) {
  std::string text =
      fmt::format("{}\n{}{}\n", words::title, words::seed, to_json(set_up.at("seed")));
  if (const Value& options = set_up.at("options"); options.is(ValueType::map)) {
    for (const auto& [name, value] : options.as_map()) {
      text += fmt::format("{}{} = {}\n", words::option, readable(to_label(name), " = "),
                          to_json(value));
    }
  }
  return text;
}

}  // namespace

void PlaythroughWriter::add(const TurnRecord& record) {
  if (record.moves.empty()) {
    return;
  }
  const auto ticks = static_cast<std::size_t>(record.moves.back().last_tick.number);
  for (const Change& change : std::span(record.changes).first(ticks)) {
    world_.put(change.entity, change.key, change.new_value);
  }
  if (record.moves.front().kind == MoveKind::setup) {
    text_ += viewer_ ? on_one_line("A match as seen by " + viewer_->str()) + '\n'
                     : preamble(record.moves.front().choice);
  }
  text_ += fmt::format("\n{}{}\n", words::turn, record.turn.number);
  is_turn_over_ = false;
  steps_ = 0;
  std::size_t told = 0;
  for (std::size_t index = 0; index < record.moves.size(); ++index) {
    const Move& move = record.moves[index];
    const bool is_last = index + 1 == record.moves.size();
    if (move.kind == MoveKind::world) {
      steps_ += count_steps(record, index + 1);
      // How the world's phase was cut into moves is no matter of the rules.
      if (!is_last && record.moves[index + 1].kind == MoveKind::world) {
        continue;
      }
      add_effects(words::world, record, told, move.last_effect);
    } else {
      add_input(move);
      // The set-up's own words would name the version of the rules, which any change alters.
      if (move.kind != MoveKind::setup) {
        add_effects("", record, told, move.last_effect);
      }
      steps_ = 0;
    }
    told = move.last_effect;
    is_turn_over_ = move.turn_over;
  }
}

/// The line of a decision or an edit.
void PlaythroughWriter::add_input(const Move& move) {
  if (move.kind == MoveKind::decision) {
    text_ += fmt::format("{}{}: {}\n", words::decision,
                         readable(move.player.value_or(world_entity).str(), ": "),
                         readable(move.notation, "\n"));
  } else if (move.kind == MoveKind::edit && viewer_) {
    text_ += fmt::format("{}:\n", words::edit);
  } else if (move.kind == MoveKind::edit) {
    text_ += fmt::format("{}{}: {}\n", words::edit, position(), to_json(move.choice));
  }
}

void PlaythroughWriter::add_effects(std::string_view heading, const TurnRecord& record,
                                    std::size_t after, std::size_t last) {
  const std::vector<ReviewLine> lines = review_of(world_, record, after, last, look_.narrator());
  if (!lines.empty() && !heading.empty()) {
    text_ += fmt::format("{}\n", heading);
  }
  for (const auto& [depth, sentence] : lines) {
    text_ += on_one_line(std::string(2 * (depth + 1), ' ') + sentence) + '\n';
  }
}

std::string PlaythroughWriter::position() const {
  return is_turn_over_ || viewer_ ? "" : fmt::format("{}{}", words::at_step, steps_);
}

std::string PlaythroughWriter::finish() const {
  if (!is_turn_over_ || !has_finished(world_)) {
    return fmt::format("{}\n{}{}\n", text_, words::unfinished, position());
  }
  const std::string result = result_name(world_.get(world_entity, keys::result));
  std::string text =
      fmt::format("{}\n{}\n", text_,
                  on_one_line(std::string(words::result) + (result.empty() ? "finished" : result)));
  for (const auto& [player, rank, score] : standings_of(world_)) {
    text += on_one_line(fmt::format("  {}. {}, with a score of {}", rank.value_or(0), player.view(),
                                    to_string(score))) +
            '\n';
  }
  return text;
}

std::string write_playthrough(Match& match, const Moment& until) {
  return write_playthrough(Outlook(match), until);
}

std::string write_playthrough(const Outlook& outlook, const Moment& until) {
  Match& match = outlook.match();
  PlaythroughWriter writer(Look(match.rules_at(until)->look()), outlook.viewer());
  for (Turn turn(0); turn <= until.turn; turn = turn.next()) {
    TurnRecord record = outlook.turn_on_the_way(until, turn);
    std::erase_if(record.moves, [&](const Move& move) {
      return !outlook.viewer() && turn == until.turn && move.last_tick > until.tick &&
             move.kind != MoveKind::setup;
    });
    writer.add(record);
  }
  return writer.finish();
}

}  // namespace elsewhen
