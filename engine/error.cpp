#include "elsewhen/error.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/spelling.h"

namespace elsewhen {
namespace {

/// A message may quote a game's text, of any length.
std::string abridged(std::string text) {
  constexpr std::size_t longest = 16'384;
  if (text.size() > longest) {
    std::size_t end = longest;
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80) {
      --end;
    }
    text = text.substr(0, end) + "…";
  }
  return text;
}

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

}  // namespace

Error::Error(ErrorKind kind, std::string cause) : Error(kind, std::move(cause), {}) {}

Error::Error(ErrorKind kind, std::string cause, Details details)
    : std::runtime_error(whole_message(abridged(cause), details)),
      kind_(kind),
      cause_(abridged(std::move(cause))),
      details_(std::move(details)) {}

namespace {

constexpr std::size_t most_listed = 40;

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
