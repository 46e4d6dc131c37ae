#include "dot_tokens.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/spelling.h"

#include "map/map_problems.h"
#include "text/text_cursor.h"

namespace elsewhen {
namespace {

using Kind = DotToken::Kind;

constexpr auto keywords =
    std::to_array<std::string_view>({"digraph", "edge", "graph", "node", "strict", "subgraph"});

/// To DOT, every byte beyond ASCII is one.
bool is_letter(char byte) {
  return is_ascii_letter(byte) || byte == '_' || static_cast<unsigned char>(byte) >= 0x80;
}

std::size_t length_of_word(std::string_view text) {
  const auto is_part = [](char byte) { return is_letter(byte) || is_ascii_digit(byte); };
  return static_cast<std::size_t>(std::ranges::find_if_not(text, is_part) - text.begin());
}

}  // namespace

bool is_dot_keyword(std::string_view word) {
  return std::ranges::find(keywords, word) != keywords.end();
}

DotTokens::DotTokens(const std::string& name, std::string_view text,
                     std::vector<std::string>& warnings)
    : name_(&name), text_(text), warnings_(&warnings), next_(scan()) {}

DotToken DotTokens::take() {
  return std::exchange(next_, scan());
}

bool DotTokens::accept(std::string_view wanted) {
  const bool is_there = next_.is(wanted);
  if (is_there) {
    take();
  }
  return is_there;
}

void DotTokens::expect(std::string_view wanted) {
  if (!accept(wanted)) {
    throw syntax_error();
  }
}

Error DotTokens::refusal(std::string_view cause) const {
  return broken_map(*name_, line_at(text_, next_.offset), cause);
}

Error DotTokens::syntax_error() const {
  return refusal(next_.kind == Kind::end ? "syntax error: the file ends before the graph is closed"
                                         : fmt::format("syntax error near '{:.80}'", next_.text));
}

Error DotTokens::unclosed(std::string_view what) const {
  return broken_map(*name_, line_at(text_, at_),
                    fmt::format("syntax error scanning {} that is never closed", what));
}

void DotTokens::skip_blanks() {
  while (true) {
    at_ = std::min(text_.find_first_not_of(" \t\r\n\f\v", at_), text_.size());
    const std::string_view rest = text_.substr(at_);
    if (rest.starts_with("//") || rest.starts_with('#')) {
      at_ += std::min(rest.find('\n'), rest.size());
    } else if (!rest.starts_with("/*")) {
      return;
    } else if (const std::size_t end = rest.find("*/", 2); end != std::string_view::npos) {
      at_ += end + 2;
    } else {
      throw unclosed("a comment");
    }
  }
}

/// Only a quote and a line's end are escaped here. Labels give the other escapes their meaning.
std::string DotTokens::scan_quoted() {
  std::string content;
  for (std::size_t at = at_ + 1; at < text_.size(); ++at) {
    if (text_[at] == '"') {
      at_ = at + 1;
      return content;
    }
    if (text_[at] != '\\' || at + 1 == text_.size()) {
      content += text_[at];
    } else if (const char escaped = text_[++at]; escaped != '\n') {
      content += escaped == '"' ? "" : "\\";
      content += escaped;
    }
  }
  throw unclosed("a quoted string");
}

std::string DotTokens::scan_html() {
  std::size_t open = 0;
  for (std::size_t at = at_; at < text_.size(); ++at) {
    open += text_[at] == '<' ? 1U : 0U;
    if (text_[at] == '>' && --open == 0) {
      const std::size_t start = std::exchange(at_, at + 1) + 1;
      return std::string(text_.substr(start, at - start));
    }
  }
  throw unclosed("an HTML string");
}

/// 0 if no number starts here.
std::size_t DotTokens::length_of_number() {
  const std::string_view rest = text_.substr(at_);
  const auto past_digits = [rest](std::size_t from) {
    return std::min(rest.find_first_not_of("0123456789", from), rest.size());
  };
  std::size_t length = past_digits(rest.starts_with('-') ? 1 : 0);
  if (rest.substr(length).starts_with('.')) {
    length = past_digits(length + 1);
  }
  if (std::ranges::none_of(rest.substr(0, length), is_ascii_digit)) {
    return 0;
  }
  if (length < rest.size() && (rest[length] == '.' || is_letter(rest[length])) &&
      warnings_->size() < most_warnings) {
    warnings_->push_back(
        fmt::format("{}:{}: the number {:.80} runs into what follows, which makes two names. Quote "
                    "it to make one",
                    *name_, line_at(text_, at_), rest.substr(0, length)));
  }
  return length;
}

DotToken DotTokens::scan() {
  skip_blanks();
  const std::size_t start = at_;
  const std::string_view rest = text_.substr(at_);
  if (rest.empty()) {
    return {Kind::end, "", std::max<std::size_t>(start, 1) - 1};
  }
  if (rest.front() == '"') {
    return {Kind::quoted, scan_quoted(), start};
  }
  if (rest.front() == '<') {
    return {Kind::html, scan_html(), start};
  }
  const std::size_t word = is_letter(rest.front()) ? length_of_word(rest) : length_of_number();
  const std::size_t sign = rest.starts_with("--") || rest.starts_with("->") ? 2 : 1;
  const std::string_view text = rest.substr(0, word > 0 ? word : sign);
  at_ += text.size();
  if (std::string lowered = lower_case(text); is_dot_keyword(lowered)) {
    return {Kind::keyword, std::move(lowered), start};
  }
  return {word > 0 ? Kind::word : Kind::sign, std::string(text), start};
}

}  // namespace elsewhen
