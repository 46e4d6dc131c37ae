#include "typed_lines.h"

#include <array>
#include <cerrno>
#include <utility>

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "elsewhen/text_file.h"

#include "characters.h"

namespace elsewhen::cli {
namespace {

/// A file is there whole, and decoding it whole serves UTF-16 too.
bool is_a_file() {
  struct stat input {};
  return ::fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode);
}

}  // namespace

TypedLines::TypedLines() : is_live_(::isatty(STDIN_FILENO) != 0) {}

std::deque<std::string>& TypedLines::waiting() {
  constexpr std::size_t longest = std::size_t{1} << 20U;
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
  while (lines_.empty() && !has_ended_ && ::poll(&input, 1, 0) > 0) {
    std::array<char, 4096> bytes{};
    const ssize_t size = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    if (size < 0 && (errno == EINTR || errno == EAGAIN)) {
      break;
    }
    has_ended_ = size <= 0;
    unfinished_.append(bytes.data(), has_ended_ ? 0 : static_cast<std::size_t>(size));
    if (has_ended_ || unfinished_.size() > longest) {
      add_lines(std::exchange(unfinished_, ""));
    } else if (const std::size_t end = unfinished_.find_last_of("\r\n");
               end != std::string::npos && !is_a_file()) {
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
