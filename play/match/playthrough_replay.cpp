#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/interruption.h"
#include "elsewhen/playthrough.h"
#include "elsewhen/standings.h"
#include "elsewhen/value_json.h"

#include "playthrough_writer.h"

namespace elsewhen {
namespace {

namespace words = playthrough_words;

/// A line of a playthrough that makes something happen.
struct Cue {
  enum class Kind : std::uint8_t { decision, edit, end };

  Kind kind = Kind::end;
  std::size_t line = 0;
  Turn turn{};
  /// For an edit or the end: how far the world has got. None if the turn is over.
  std::optional<std::size_t> steps{};
  std::string notation{};
  std::vector<Assignment> edit{};
};

struct Prompt {
  std::int64_t seed = 1;
  Settings settings{};
  std::vector<Cue> cues{};
};

bool take(std::string_view& text, std::string_view start) {
  const bool found = text.starts_with(start);
  text.remove_prefix(found ? start.size() : 0);
  return found;
}

template <typename Number>
Number take_number(std::string_view& text) {
  Number number{};
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), number);
  if (failure != std::errc()) {
    throw Error(ErrorKind::bad_input, fmt::format("'{}' is not a whole number", text));
  }
  text = {end, text.end()};
  return number;
}

/// Takes a name, plain or in JSON's quotes, and the mark after it.
std::string take_name(std::string_view& text, std::string_view mark) {
  const bool is_quoted = text.starts_with('"');
  std::size_t end = is_quoted ? 1 : 0;
  while (is_quoted && end < text.size() && text[end] != '"') {
    end += text[end] == '\\' ? 2U : 1U;
  }
  end = text.find(mark, end);
  if (end == std::string_view::npos) {
    throw Error(ErrorKind::bad_input, fmt::format("this line lacks its '{}'", mark));
  }
  const std::string_view name = text.substr(0, end);
  text.remove_prefix(end + mark.size());
  return is_quoted ? to_label(from_json(name)) : std::string(name);
}

std::optional<std::size_t> take_steps(std::string_view& text) {
  return take(text, words::at_step) ? std::optional(take_number<std::size_t>(text)) : std::nullopt;
}

/// `here` has the line's number and turn.
void read_line(std::string_view line, Cue& here, Prompt& prompt) {
  Cue cue = here;
  if (take(line, words::seed)) {
    prompt.seed = take_number<std::int64_t>(line);
  } else if (take(line, words::option)) {
    const std::string name = take_name(line, " = ");
    prompt.settings[name] = from_json(line);
  } else if (take(line, words::turn)) {
    here.turn = Turn(take_number<std::int64_t>(line));
  } else if (take(line, words::decision)) {
    take_name(line, ": ");
    cue.kind = Cue::Kind::decision;
    cue.notation = line.starts_with('"') ? to_label(from_json(line)) : std::string(line);
    prompt.cues.push_back(std::move(cue));
  } else if (take(line, words::edit)) {
    cue.kind = Cue::Kind::edit;
    cue.steps = take_steps(line);
    take_name(line, ": ");
    cue.edit = edit_from_choice(from_json(line));
    prompt.cues.push_back(std::move(cue));
  } else if (take(line, words::unfinished) || take(line, words::result)) {
    cue.steps = take_steps(line);
    prompt.cues.push_back(std::move(cue));
  } else if (!line.empty() && !line.starts_with(' ') && !line.starts_with('\t') &&
             line != words::world && line != words::title) {
    throw Error(ErrorKind::bad_input, "this is not a line of a playthrough",
                {.advice = "A move is written `> player: move`."});
  }
}

Prompt read_prompt(const std::string& name, std::string_view text) {
  if (!text.starts_with(words::title)) {
    throw Error(ErrorKind::bad_input,
                fmt::format("a playthrough starts with the line '{}'", words::title),
                {name + ":1", "Write one with `elsewhen export FILE --format text`."});
  }
  Prompt prompt;
  Cue here;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    ++here.line;
    try {
      read_line(line.substr(0, line.find_last_not_of(" \t") + 1), here, prompt);
    } catch (const Error& error) {
      throw Error(ErrorKind::bad_input, error.cause(),
                  {fmt::format("{}:{}", name, here.line), error.advice()});
    }
  }
  if (prompt.cues.empty() || prompt.cues.back().kind != Cue::Kind::end) {
    prompt.cues.push_back(here);
  }
  // Each turn has a line, so this keeps a mistyped number from running for ever.
  for (Cue& cue : prompt.cues) {
    cue.turn = std::min(cue.turn, Turn(static_cast<std::int64_t>(here.line)));
  }
  return prompt;
}

/// Runs the world to where an edit or the end stands, or until a player must move.
void run_up_to(Referee& referee, const Cue& cue) {
  const auto can_run = [&] { return !referee.is_finished() && !referee.awaits_decision(); };
  // One that was typed by hand may have no lines for its turns.
  const Turn last_whole =
      cue.steps ? Turn(cue.turn.number - 1) : std::max(cue.turn, referee.turn());
  while (can_run() && (referee.turn() < last_whole ||
                       (referee.turn() == last_whole && !referee.is_turn_over()))) {
    referee.run_world();
  }
  if (cue.steps && can_run() && (referee.turn() < cue.turn || !referee.is_turn_over())) {
    referee.run_world(*cue.steps);
  }
}

void follow(Referee& referee, const Cue& cue) {
  if (cue.kind == Cue::Kind::decision) {
    referee.open();
    const Verdict verdict = referee.judge(cue.notation);
    if (!verdict.decision) {
      throw Error(ErrorKind::illegal_move,
                  fmt::format("'{}' is not legal: {}", cue.notation, verdict.reason));
    }
    referee.decide(*verdict.decision, referee.notation(*verdict.decision));
    return;
  }
  run_up_to(referee, cue);
  if (cue.kind == Cue::Kind::edit) {
    if (std::ranges::count(cue.edit, keys::rules, &Assignment::key) > 0) {
      throw Error(ErrorKind::bad_request, "the match went on under other rules from here",
                  {.advice = "Record one whose rules stay the same."});
    }
    referee.edit(cue.edit);
  }
}

}  // namespace

Replayed replay_playthrough(const Rulebook& game, const std::string& name, std::string_view text) {
  const Prompt prompt = read_prompt(name, text);
  World world;
  Journal journal(world);
  Referee referee(game, journal);
  Replayed replayed;
  std::size_t line = 1;
  try {
    referee.set_up(prompt.seed, game.choose_options(prompt.settings));
    for (const Cue& cue : prompt.cues) {
      line = cue.line;
      follow(referee, cue);
    }
  } catch (const Error& error) {
    if (is_interruption(error)) {
      throw;
    }
    replayed.obstacle.emplace(error.kind(), error.what(),
                              Error::Details{fmt::format("{}:{}", name, line)});
  }
  PlaythroughWriter writer{Look(game.look())};
  for (const TurnRecord& record : journal.turns()) {
    writer.add(record);
  }
  replayed.text = writer.finish();
  return replayed;
}

}  // namespace elsewhen
