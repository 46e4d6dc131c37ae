#include "elsewhen/branch_names.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/error.h"
#include "elsewhen/utf8.h"

namespace elsewhen {
namespace {

/// None unless the text is all digits. A number too large to hold is as large as can be.
std::optional<std::int64_t> whole_number(std::string_view digits) {
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  std::int64_t number = std::numeric_limits<std::int64_t>::max();
  std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), number);
  return number;
}

struct WrittenMoment {
  std::string_view branch;
  Turn turn;
  std::optional<Tick> tick;
};

/// None unless the text ends in `@TURN` or `@TURN.TICK`.
std::optional<WrittenMoment> split_moment(std::string_view text) {
  const std::size_t at = text.rfind('@');
  if (at == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string_view time = text.substr(at + 1);
  const std::size_t dot = time.find('.');
  const auto turn = whole_number(time.substr(0, dot));
  if (!turn) {
    return std::nullopt;
  }
  WrittenMoment moment{text.substr(0, at), Turn(*turn), std::nullopt};
  if (dot == std::string_view::npos) {
    return moment;
  }
  const auto tick = whole_number(time.substr(dot + 1));
  if (!tick) {
    return std::nullopt;
  }
  moment.tick = Tick(*tick);
  return moment;
}

}  // namespace

void check_branch_name(const History& history, std::string_view name) {
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7F; };
  if (name.empty() || !is_utf8(name) || std::ranges::any_of(name, is_control)) {
    throw Error(ErrorKind::bad_request,
                "a branch's name must be UTF-8 text, not empty and without control characters");
  }
  if (constexpr std::size_t longest = 4096; name.size() > longest) {
    throw Error(ErrorKind::bad_request,
                fmt::format("a branch's name may have at most {} bytes", longest));
  }
  if (split_moment(name)) {
    throw Error(ErrorKind::bad_request,
                fmt::format("a branch cannot be called '{}', which reads as a moment", name));
  }
  if (history.find_branch(name)) {
    throw Error(ErrorKind::bad_request, fmt::format("there is already a branch called '{}'", name),
                {.advice = "Choose another name."});
  }
}

std::string free_branch_name(const History& history, std::string_view like) {
  const std::size_t dash = like.rfind('-');
  const bool numbered = dash != std::string_view::npos && whole_number(like.substr(dash + 1));
  const std::string_view stem = numbered ? like.substr(0, dash) : like;
  const auto name = [stem](std::int64_t number) { return fmt::format("{}-{}", stem, number); };

  // A search by halves, so that the ten-thousandth sibling does not try every name before it.
  std::int64_t taken = 1;
  std::int64_t free = 2;
  while (history.find_branch(name(free))) {
    taken = std::exchange(free, free * 2);
  }
  while (free - taken > 1) {
    const std::int64_t middle = (taken + free) / 2;
    (history.find_branch(name(middle)) ? taken : free) = middle;
  }
  return name(free);
}

BranchId require_branch(const History& history, std::string_view name) {
  if (const auto found = history.find_branch(name)) {
    return *found;
  }
  std::vector<std::string> known;
  for (const Branch& branch : history.branches()) {
    known.push_back(branch.label.name);
  }
  throw unknown_name("branch", std::string(name), known);
}

Moment parse_moment(const History& history, std::string_view text) {
  const std::optional<WrittenMoment> written = split_moment(text);
  if (!written) {
    const std::size_t at = text.rfind('@');
    if (at != std::string_view::npos && !history.find_branch(text) &&
        history.find_branch(text.substr(0, at))) {
      throw Error(ErrorKind::bad_request, fmt::format("'{}' is not a moment", text),
                  {.advice = fmt::format(
                       "Write {0}, {0}@TURN or {0}@TURN.TICK; its turns are 0 to {1}.",
                       text.substr(0, at), parse_moment(history, text.substr(0, at)).turn.number)});
    }
    return history.branch(require_branch(history, text)).tip_moment();
  }
  const Branch branch = history.branch(require_branch(history, written->branch));
  if (written->turn > branch.tip.turn) {
    throw Error(
        ErrorKind::bad_request,
        fmt::format("the branch '{}' has no turn {}", written->branch, written->turn.number),
        {.advice = fmt::format("Its turns are 0 to {}.", branch.tip.turn.number)});
  }
  Moment moment = end_of_turn(history, branch.id, written->turn);
  if (written->tick > moment.tick) {
    throw Error(ErrorKind::bad_request,
                fmt::format("turn {} of '{}' has no tick {}", moment.turn.number, written->branch,
                            written->tick.value_or(Tick()).number),
                {.advice = fmt::format("Its ticks are 0 to {}.", moment.tick.number)});
  }
  moment.tick = written->tick.value_or(moment.tick);
  return moment;
}

std::string_view without_turn(std::string_view moment) {
  const std::optional<WrittenMoment> written = split_moment(moment);
  return written ? written->branch : moment;
}

std::string_view without_tick(std::string_view moment) {
  const std::optional<WrittenMoment> written = split_moment(moment);
  return written && written->tick ? moment.substr(0, moment.rfind('.')) : moment;
}

}  // namespace elsewhen
