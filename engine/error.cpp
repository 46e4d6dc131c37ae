#include "elsewhen/error.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/spelling.h"
#include "elsewhen/utf8.h"

namespace elsewhen {
namespace {

/// A cause may quote a game's text, of any length.
constexpr std::size_t longest_cause = 16'384;
constexpr std::size_t most_listed = 40;

std::string whole_message(const std::string& cause, const Error::Details& details) {
  std::string message = details.where.empty() ? cause : details.where + ": " + cause;
  const char* separator = ". ";
  for (const std::string* sentence : {&details.advice, &details.kept}) {
    if (!sentence->empty()) {
      message += std::exchange(separator, " ") + *sentence;
    }
  }
  return message;
}

/// Where the list will be cut, those that start most like the name go first.
std::vector<std::string> likeliest_first(std::vector<std::string> known, const std::string& name) {
  if (known.size() > most_listed) {
    std::ranges::stable_sort(known, std::greater(), [&name](const std::string& each) {
      return std::ranges::mismatch(name, each).in1 - name.begin();
    });
  }
  return known;
}

}  // namespace

Error::Error(ErrorKind kind, std::string_view cause) : Error(kind, cause, {}) {}

Error::Error(ErrorKind kind, std::string_view cause, Details details)
    : std::runtime_error(whole_message(abridged(cause, longest_cause), details)),
      kind_(kind),
      cause_(abridged(cause, longest_cause)),
      details_(std::move(details)) {}

Error Error::at(std::string where) const {
  Details details = details_;
  details.where = std::move(where);
  return {kind_, cause_, std::move(details)};
}

Error Error::or_at(std::string where) const {
  return details_.where.empty() ? at(std::move(where)) : *this;
}

Error Error::retold(ErrorKind kind, std::string_view cause) const {
  return {kind, cause, details_};
}

Error::Details over_budget(std::string_view remedy, std::string where) {
  return {.where = std::move(where),
          .advice = fmt::format("{}, or raise the budget.", remedy),
          .is_runaway = true};
}

std::string listing(const std::vector<std::string>& names) {
  const std::size_t shown = std::min(names.size(), most_listed);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) {
      text += i + 1 == names.size() ? " and " : ", ";
    }
    text += names[i];
  }
  if (shown < names.size()) {
    text += fmt::format(" and {} more", names.size() - shown);
  }
  return text;
}

Error unknown_name(const std::string& what, const std::string& name,
                   const std::vector<std::string>& known) {
  std::string advice = "There are none.";
  const auto twin = std::ranges::find(known, composed(name), composed);
  if (twin != known.end() && *twin != name) {
    advice = fmt::format(
        "There is '{}', which looks the same but stores its accents otherwise. Copy it from here.",
        *twin);
  } else if (!known.empty()) {
    advice = fmt::format("There {} {}.", known.size() == 1 ? "is only" : "are",
                         listing(likeliest_first(known, name)));
  }
  return {
      ErrorKind::bad_request, fmt::format("there is no {} '{}'", what, name), {.advice = advice}};
}

}  // namespace elsewhen
