#pragma once

#include <deque>
#include <string>

namespace elsewhen::cli {

/// Standard input, line by line and without waiting for any.
class TypedLines {
public:
  TypedLines();

  /// Takes in what has been typed by now. Lines come as UTF-8, without the spaces around them, and
  /// empty ones are left out.
  std::deque<std::string>& waiting();
  bool has_ended() const { return has_ended_; }
  /// Whether a person types them, and so sees what happens before the next.
  bool is_live() const { return is_live_; }

private:
  void add_lines(const std::string& bytes);

  bool is_live_;
  bool has_ended_ = false;
  std::string unfinished_;
  std::deque<std::string> lines_;
};

}  // namespace elsewhen::cli
