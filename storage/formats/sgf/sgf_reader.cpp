#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/sgf.h"
#include "elsewhen/text_file.h"

#include "sgf_charset.h"
#include "sgf_tidy.h"
#include "text/text_cursor.h"

namespace elsewhen {
namespace {

/// Before FF[4] small letters were for the eye alone: `AddBlack` is `AB`.
std::string property_name(std::string_view written) {
  std::string name(written);
  const auto is_small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  if (const auto first = std::ranges::find_if_not(name, is_small);
      first != name.end() && is_ascii_capital(*first)) {
    std::erase_if(name, is_small);
  }
  for (char& letter : name) {
    letter = is_small(letter) ? static_cast<char>(letter - 'a' + 'A') : letter;
  }
  return name;
}

/// Some servers save their line breaks as the characters `\r\n`.
void skip_space(TextCursor& cursor) {
  cursor.skip_blanks_and_lines();
  while (cursor.take("\\r") || cursor.take("\\n")) {
    cursor.skip_blanks_and_lines();
  }
}

bool is_at_property(TextCursor cursor) {
  if (!is_ascii_letter(cursor.peek())) {
    return false;
  }
  cursor.take_while(is_word_character);
  skip_space(cursor);
  return cursor.peek() == '[';
}

/// Whether a game that has a property begins here, which prose hardly does by chance.
bool is_at_game(TextCursor cursor) {
  if (!cursor.take("(")) {
    return false;
  }
  skip_space(cursor);
  if (cursor.peek() != ';') {
    // The first semicolon is sometimes left out.
    return cursor.rest().substr(0, 3).find('[') == 2 && is_ascii_capital(cursor.peek()) &&
           is_at_property(cursor);
  }
  for (int marks = 0; marks < 8 && (cursor.take(";") || cursor.take("(")); ++marks) {
    skip_space(cursor);
  }
  return is_at_property(cursor);
}

bool is_at_move(TextCursor cursor) {
  return cursor.take("; B[") || cursor.take("; W[");
}

class SgfParser {
public:
  SgfParser(const DecodedSgf& source, const std::string& name)
      : source_(&source), name_(&name), cursor_(source.text) {}

  std::size_t count() const { return count_; }
  std::optional<std::size_t> stray_bracket() const { return stray_bracket_; }

  /// The next game as it is written, or none after the last.
  std::optional<SgfGame> next() {
    if (!find_game()) {
      return std::nullopt;
    }
    ++count_;
    unbracketed_.reset();
    SgfGame game{.line = cursor_.line()};
    cursor_.advance();
    skip_space(cursor_);
    cursor_.take(";");
    read_properties(game.nodes.front());
    read_tree(game);
    return game;
  }

  [[noreturn]] void refuse(const SgfFault& fault) const {
    std::string advice = fault.advice;
    if (!source_->guess.empty()) {
      advice += fmt::format("{}Its text was read as {}, which is a guess.",
                            advice.empty() ? "" : " ", source_->guess);
    }
    if (advice.empty() && count_ > 1) {
      advice = "The games before it can be imported one at a time.";
    }
    throw Error(ErrorKind::bad_input,
                count_ > 1 ? fmt::format("game {}: {}", count_, fault.cause) : fault.cause,
                {fmt::format("{}:{}", *name_, fault.line), advice});
  }

private:
  /// A `(` that waits for its `)`.
  struct Opening {
    std::size_t parent = 0;
    std::size_t line = 0;
  };

  bool find_game() {
    for (bool follows_prose = false; !cursor_.at_end(); cursor_.advance()) {
      const char next = cursor_.peek();
      if (next == '(' && (is_at_game(cursor_) || (!follows_prose && is_at_node()))) {
        return true;
      }
      if (count_ > 0 && is_at_move(cursor_)) {
        refuse({cursor_.line(), "a move stands after the ')' that ends the game",
                "Look for a ')' too many or a '(' too few before it."});
      }
      if (next == ')' && count_ > 0 && !follows_prose) {
        note_stray_bracket();
      }
      follows_prose = next != '\n' && (follows_prose || next != ' ');
    }
    return false;
  }

  /// Alone it does no harm. With a variation that lacks its `(`, the tree is in doubt.
  void note_stray_bracket() {
    if (unbracketed_) {
      refuse({*unbracketed_,
              fmt::format("a variation has no '(', and the ')' of line {} closes nothing",
                          cursor_.line())});
    }
    stray_bracket_ = stray_bracket_.value_or(cursor_.line());
  }

  bool is_at_node() const {
    TextCursor ahead = cursor_;
    ahead.advance();
    skip_space(ahead);
    return ahead.peek() == ';';
  }

  /// With a stack of its own, as some servers nest every move in a variation.
  void read_tree(SgfGame& game) {
    std::vector<Opening> open{{SgfGame::root, game.line}};
    std::size_t last = SgfGame::root;
    for (char previous = ';'; !open.empty();) {
      skip_space(cursor_);
      const std::size_t line = cursor_.line();
      const bool follows_variation = std::exchange(previous, cursor_.peek()) == ')';
      if (cursor_.at_end()) {
        refuse({last_line(), fmt::format("the file ends before a ')' closes the '(' of line {}",
                                         open.back().line)});
      }
      if (cursor_.take("(")) {
        open.push_back({last, line});
      } else if (cursor_.take(")")) {
        last = open.back().parent;
        open.pop_back();
      } else if (cursor_.take(";") || is_at_property(cursor_)) {
        // Old programs write the last variation without its brackets.
        unbracketed_ = follows_variation && !unbracketed_ ? line : unbracketed_;
        last = game.add(last, {});
        read_properties(game.nodes[last]);
      } else {
        refuse({line, fmt::format("'{}' is neither a node nor a property", excerpt(cursor_.rest())),
                "A ']' within text must be written '\\]'."});
      }
    }
  }

  /// The last line that has anything on it.
  std::size_t last_line() const {
    const std::string_view text = source_->text;
    return line_at(text, text.find_last_not_of(" \t\n"));
  }

  void read_properties(SgfNode& node) {
    for (skip_space(cursor_); is_ascii_letter(cursor_.peek()); skip_space(cursor_)) {
      const TextCursor start = cursor_;
      SgfNode::Property property{
          property_name(cursor_.take_while(is_word_character)), {}, start.line()};
      for (skip_space(cursor_); cursor_.peek() == '['; skip_space(cursor_)) {
        property.values.push_back(read_value(property.name));
      }
      if (property.values.empty()) {
        refuse({start.line(),
                fmt::format("'{}' is not a property, which has a value in brackets",
                            excerpt(start.rest())),
                "A ']' within text must be written '\\]'."});
      }
      node.properties.push_back(std::move(property));
    }
  }

  std::string read_value(const std::string& name) {
    const std::string_view rest = cursor_.rest();
    std::string value;
    // Old servers copy a rank such as [2k] into a comment without escaping it.
    bool is_in_brackets = false;
    for (std::size_t at = 1; at < rest.size(); ++at) {
      const bool is_escaped = rest[at] == '\\' && at + 1 < rest.size();
      const char byte = rest[is_escaped ? ++at : at];
      if (byte == ']' && !is_escaped &&
          (!is_in_brackets || name != "C" || goes_on_as_sgf(rest.substr(at + 1)))) {
        const auto lines = static_cast<std::size_t>(std::ranges::count(rest.substr(0, at), '\n'));
        cursor_ = TextCursor(source_->text, cursor_.offset() + at + 1, cursor_.line() + lines);
        return value;
      }
      is_in_brackets = (byte == '[' && !is_escaped) || (is_in_brackets && byte != ']');
      if (byte != '\0' && (!is_escaped || byte != '\n')) {
        value += byte == '\t' || byte == '\v' || byte == '\f' ? ' ' : byte;
      }
    }
    refuse({cursor_.line(), fmt::format("the value of {} has no closing ']'", name)});
  }

  const DecodedSgf* source_;
  const std::string* name_;
  TextCursor cursor_;
  std::size_t count_ = 0;
  std::optional<std::size_t> stray_bracket_;
  std::optional<std::size_t> unbracketed_;  ///< The line of the game's first such variation.
};

}  // namespace

bool looks_like_sgf(std::string_view bytes) {
  constexpr std::size_t most_looked_at = std::size_t{1} << 16U;
  const std::string text = decode_text(bytes.substr(0, most_looked_at));
  for (auto at = text.find('('); at != std::string::npos; at = text.find('(', at + 1)) {
    if (is_at_game(TextCursor(text, at))) {
      return true;
    }
  }
  return false;
}

SgfCollection read_sgf(std::string_view bytes, const SgfRequest& request) {
  const DecodedSgf decoded = decode_sgf(bytes, request);
  SgfCollection collection{.warnings = decoded.warnings};
  SgfParser parser(decoded, request.name);
  std::size_t points = 0;
  while (std::optional<SgfGame> game = parser.next()) {
    if (request.game.value_or(parser.count()) == parser.count()) {
      if (const std::optional<SgfFault> fault = tidy(*game, points)) {
        parser.refuse(*fault);
      }
      collection.games.push_back(std::move(*game));
    }
    if (request.game == parser.count()) {
      break;
    }
  }
  collection.count = parser.count();
  if (const auto line = parser.stray_bracket()) {
    collection.warnings.push_back(
        fmt::format("{}:{}: a ')' closes nothing, and was skipped", request.name, *line));
  }
  return collection;
}

}  // namespace elsewhen
