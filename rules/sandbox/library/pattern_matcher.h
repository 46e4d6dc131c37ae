#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <lua.hpp>

namespace elsewhen::sandbox {

/// Matches one of Lua's patterns by backtracking, and charges for each step. As in Lua, a fault in
/// the pattern raises an error only once the match gets that far.
class Matcher {
public:
  /// A leading `^` is an ordinary character here: anchoring is up to the caller.
  Matcher(lua_State* lua, std::string_view subject, std::string_view pattern);

  /// Where the match that begins at `start` ends, if there is one.
  std::optional<std::size_t> match_at(std::size_t start);

  /// Of the last match.
  std::size_t capture_count() const { return capture_count_; }
  /// Pushes a capture of the last match, counted from 0: a string, or a position.
  void push_capture(std::size_t index) const;

private:
  enum class CaptureState : std::uint8_t { open, closed, position };

  struct Capture {
    std::size_t start;
    std::size_t size;
    CaptureState state;
  };

  /// How far a match has come, in the subject and in the pattern.
  struct Cursor {
    std::size_t text;
    std::size_t item;
  };

  /// What became of one item of the pattern.
  enum class Outcome : std::uint8_t {
    advanced,  ///< The cursor has moved past it.
    failed,
    finished,  ///< All the rest has matched too, up to match_end_.
  };

  static Outcome outcome_of(bool rest_matched);

  bool match_rest(Cursor at);
  Outcome match_item(Cursor& at);
  Outcome match_single(Cursor& at);
  Outcome match_balanced(Cursor& at);
  Outcome match_frontier(Cursor& at);
  Outcome match_earlier_capture(Cursor& at);
  bool match_longest(Cursor at, std::string_view single, std::size_t least);
  bool match_shortest(Cursor at, std::string_view single);
  bool open_capture(Cursor at);
  bool close_capture(Cursor at);

  /// The text of the item at `item` that stands for one character: `a`, `.`, `%d` or `[a-z]`.
  std::string_view single_at(std::size_t item);
  bool accepts(std::string_view single, std::size_t text);
  bool pattern_has(std::size_t item, char c) const;

  static constexpr std::size_t most_captures = 32;

  lua_State* lua_;
  std::string_view subject_;
  std::string_view pattern_;
  std::size_t match_end_ = 0;
  int depth_ = 0;
  std::size_t capture_count_ = 0;
  std::array<Capture, most_captures> captures_{};
};

}  // namespace elsewhen::sandbox
