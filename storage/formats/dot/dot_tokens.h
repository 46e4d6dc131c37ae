#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/error.h"

namespace elsewhen {

struct DotToken {
  enum class Kind : std::uint8_t { end, sign, keyword, word, quoted, html };

  Kind kind = Kind::end;
  /// A keyword in lower case, or a string without its quotes or outer brackets.
  std::string text{};
  std::size_t offset = 0;

  /// Whether it is that sign or keyword.
  bool is(std::string_view wanted) const {
    return (kind == Kind::sign || kind == Kind::keyword) && text == wanted;
  }

  bool is_string() const { return kind == Kind::quoted || kind == Kind::html; }
  bool is_name() const { return kind == Kind::word || is_string(); }
};

/// For a word in lower case.
bool is_dot_keyword(std::string_view word);

/// The tokens of the DOT language, one ahead. What it is given must outlive it.
class DotTokens {
public:
  DotTokens(const std::string& name, std::string_view text, std::vector<std::string>& warnings);

  const DotToken& peek() const { return next_; }
  DotToken take();
  /// Takes the next if it is that sign or keyword.
  bool accept(std::string_view wanted);
  /// The same, but anything else is a syntax error.
  void expect(std::string_view wanted);

  /// These two name the line of the next token.
  Error refusal(std::string_view cause) const;
  Error syntax_error() const;

private:
  DotToken scan();
  void skip_blanks();
  std::string scan_quoted();
  std::string scan_html();
  std::size_t length_of_number();
  Error unclosed(std::string_view what) const;

  const std::string* name_;
  std::string_view text_;
  std::vector<std::string>* warnings_;
  std::size_t at_ = 0;
  DotToken next_;
};

}  // namespace elsewhen
