#include "playthrough_reader.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/value_json.h"

#include "playthrough_words.h"

namespace elsewhen {
namespace {

namespace words = playthrough_words;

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
void read_line(std::string_view line, Cue& here, PlaythroughInputs& inputs) {
  Cue cue = here;
  if (take(line, words::seed)) {
    inputs.seed = take_number<std::int64_t>(line);
  } else if (take(line, words::option)) {
    const std::string name = take_name(line, " = ");
    inputs.settings[name] = from_json(line);
  } else if (take(line, words::turn)) {
    here.turn = Turn(take_number<std::int64_t>(line));
  } else if (take(line, words::decision)) {
    take_name(line, ": ");
    cue.kind = Cue::Kind::decision;
    cue.notation = line.starts_with('"') ? to_label(from_json(line)) : std::string(line);
    inputs.cues.push_back(std::move(cue));
  } else if (take(line, words::edit)) {
    cue.kind = Cue::Kind::edit;
    cue.steps = take_steps(line);
    take_name(line, ": ");
    cue.edit = edit_from_choice(from_json(line));
    inputs.cues.push_back(std::move(cue));
  } else if (take(line, words::unfinished) || take(line, words::result)) {
    cue.steps = take_steps(line);
    inputs.cues.push_back(std::move(cue));
  } else if (!line.empty() && !line.starts_with(' ') && !line.starts_with('\t') &&
             line != words::world && line != words::title) {
    throw Error(ErrorKind::bad_input, "this is not a line of a playthrough",
                {.advice = "A move is written `> player: move`."});
  }
}

}  // namespace

PlaythroughInputs read_playthrough(const std::string& name, std::string_view text) {
  if (!text.starts_with(words::title)) {
    throw Error(ErrorKind::bad_input,
                fmt::format("a playthrough starts with the line '{}'", words::title),
                {name + ":1", "Write one with `elsewhen export FILE --format text`."});
  }
  PlaythroughInputs inputs;
  Cue here;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    ++here.line;
    try {
      read_line(line.substr(0, line.find_last_not_of(" \t") + 1), here, inputs);
    } catch (const Error& error) {
      throw Error(ErrorKind::bad_input, error.cause(),
                  {fmt::format("{}:{}", name, here.line), error.advice()});
    }
  }
  if (inputs.cues.empty() || inputs.cues.back().kind != Cue::Kind::end) {
    inputs.cues.push_back(here);
  }
  // Each turn has a line, so this keeps a mistyped number from running for ever.
  for (Cue& cue : inputs.cues) {
    cue.turn = std::min(cue.turn, Turn(static_cast<std::int64_t>(here.line)));
  }
  return inputs;
}

}  // namespace elsewhen
