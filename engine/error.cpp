#include "elsewhen/error.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace elsewhen {
namespace {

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
    : std::runtime_error(whole_message(cause, details)),
      kind_(kind),
      cause_(std::move(cause)),
      details_(std::move(details)) {}

std::string listing(const std::vector<std::string>& names) {
  constexpr std::size_t most = 40;
  const std::size_t shown = std::min(names.size(), most);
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
  if (!known.empty()) {
    advice = fmt::format("There {} {}.", known.size() == 1 ? "is only" : "are", listing(known));
  }
  return {
      ErrorKind::bad_request, fmt::format("there is no {} '{}'", what, name), {.advice = advice}};
}

}  // namespace elsewhen
