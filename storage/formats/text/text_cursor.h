#pragma once

#include <cstddef>
#include <string_view>

#include "elsewhen/spelling.h"

namespace elsewhen {

/// A position in UTF-8 text that counts lines and sees through typography: every kind of dash is
/// `-` to it, and every kind of blank or control character but the line feed is a space.
/// To look ahead, copy it. The text must outlive it.
class TextCursor {
public:
  explicit TextCursor(std::string_view text, std::size_t offset = 0, std::size_t line = 1)
      : text_(text), offset_(offset), line_(line) {}

  std::size_t offset() const { return offset_; }
  std::size_t line() const { return line_; }
  std::string_view rest() const { return text_.substr(offset_); }
  bool at_end() const { return offset_ == text_.size(); }
  bool at_line_start() const { return offset_ == 0 || text_[offset_ - 1] == '\n'; }
  /// The untouched text from an earlier position up to this one.
  std::string_view since(const TextCursor& start) const {
    return start.rest().substr(0, offset_ - start.offset_);
  }

  /// The next dash, blank or byte. The end of the text looks like the end of a line.
  char peek() const { return front().plain; }
  /// Moves past what peek() shows.
  void advance();
  /// Moves past `pattern` if it comes next. A space in it stands for any blanks, or none.
  bool take(std::string_view pattern);
  std::string_view take_while(bool (*belongs)(char));
  void skip_blanks();
  void skip_blanks_and_lines();
  /// Stops before the line feed.
  std::string_view take_line();

private:
  struct Character {
    char plain;
    std::size_t length;
  };

  Character front() const;

  std::string_view text_;
  std::size_t offset_;
  std::size_t line_;
};

/// The line, from 1, that holds the byte at an offset.
std::size_t line_at(std::string_view text, std::size_t offset);

}  // namespace elsewhen
