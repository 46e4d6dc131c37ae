#include "typed_lines.h"

#include <utility>

#include "elsewhen/platform/terminal.h"
#include "elsewhen/text_file.h"

#include "characters.h"

namespace elsewhen::cli {

TypedLines::TypedLines() : is_live_(platform::is_terminal(stdin)) {}

std::deque<std::string>& TypedLines::waiting() {
  constexpr std::size_t longest = std::size_t{1} << 20U;
  while (lines_.empty() && !has_ended_) {
    const std::optional<std::string> bytes = platform::read_input();
    if (!bytes) {
      break;
    }
    has_ended_ = bytes->empty();
    unfinished_ += *bytes;
    // A file is there whole, and decoding it whole serves UTF-16 too.
    if (has_ended_ || unfinished_.size() > longest) {
      add_lines(std::exchange(unfinished_, ""));
    } else if (const std::size_t end = unfinished_.find_last_of("\r\n");
               end != std::string::npos && !platform::is_plain_file(stdin)) {
      add_lines(unfinished_.substr(0, end));
      unfinished_.erase(0, end + 1);
    }
  }
  return lines_;
}

void TypedLines::add_lines(const std::string& bytes) {
  const std::string text = decode_text(bytes) + '\n';
  for (std::string_view line : lines_of(text)) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.empty()) {
      lines_.emplace_back(line.substr(0, line.find_last_not_of(" \t") + 1));
    }
  }
}

}  // namespace elsewhen::cli
