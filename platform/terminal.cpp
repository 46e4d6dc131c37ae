#include "elsewhen/platform/terminal.h"

#include <algorithm>
#include <array>
#include <cerrno>

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace elsewhen::platform {

bool is_terminal(std::FILE* stream) {
  return ::isatty(::fileno(stream)) != 0;
}

bool is_plain_file(std::FILE* stream) {
  struct stat status {};
  return ::fstat(::fileno(stream), &status) == 0 && S_ISREG(status.st_mode);
}

std::size_t columns_of(std::FILE* stream) {
  constexpr std::size_t usual = 80;
  winsize screen{};
  return ::ioctl(::fileno(stream), TIOCGWINSZ, &screen) == 0 && screen.ws_col > 1 ? screen.ws_col
                                                                                  : usual;
}

std::optional<std::string> read_input() {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
  if (::poll(&input, 1, 0) <= 0) {
    return std::nullopt;
  }
  std::array<char, 4096> bytes{};
  const ssize_t size = ::read(STDIN_FILENO, bytes.data(), bytes.size());
  if (size < 0 && (errno == EINTR || errno == EAGAIN)) {
    return std::nullopt;
  }
  return std::string(bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
}

}  // namespace elsewhen::platform
