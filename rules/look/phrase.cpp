#include "elsewhen/phrase.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/error.h"

namespace elsewhen {
namespace {

Phrase::Blank words_of(std::string_view blank) {
  Phrase::Blank words;
  for (std::size_t start = 0; start <= blank.size();) {
    const std::size_t end = std::min(blank.find('.', start), blank.size());
    if (end == start) {
      throw Error(ErrorKind::bad_request, fmt::format("the blank {{{}}} lacks a word", blank));
    }
    words.emplace_back(blank.substr(start, end - start));
    start = end + 1;
  }
  return words;
}

}  // namespace

Phrase::Phrase(std::string_view text) : between_(1) {
  for (std::string_view rest = text; !rest.empty();) {
    const bool is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
    if (is_doubled || (rest.front() != '{' && rest.front() != '}')) {
      between_.back() += rest.front();
      rest.remove_prefix(is_doubled ? 2 : 1);
      continue;
    }
    const std::size_t end = rest.find_first_of("{}", 1);
    if (rest.front() == '}' || end == std::string_view::npos || rest[end] == '{') {
      throw Error(ErrorKind::bad_request, fmt::format("a brace in \"{}\" has no partner", text),
                  {.advice = "Write {{ or }} for the brace itself."});
    }
    blanks_.push_back(words_of(rest.substr(1, end - 1)));
    between_.emplace_back();
    rest.remove_prefix(end + 1);
  }
}

}  // namespace elsewhen
