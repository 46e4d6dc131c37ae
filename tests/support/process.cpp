#include "support/process.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

namespace elsewhen::test {
namespace {

/// The end to read from, and the end to write to.
using Channel = std::array<int, 2>;

Channel open_pipe() {
  Channel ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::runtime_error("cannot make a pipe");
  }
  return ends;
}

Channel open_terminal() {
  int reader = -1;
  int writer = -1;
  const winsize screen{.ws_row = 24, .ws_col = 60};
  if (openpty(&reader, &writer, nullptr, nullptr, &screen) != 0) {
    throw std::runtime_error("cannot make a terminal");
  }
  return {reader, writer};
}

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) {
    pointers.push_back(word.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

void shut(int& descriptor) {
  if (descriptor >= 0) {
    close(std::exchange(descriptor, -1));
  }
}

void read_into(std::string& text, int& descriptor) {
  std::array<char, 65536> buffer{};
  if (const ssize_t count = read(descriptor, buffer.data(), buffer.size()); count > 0) {
    text.append(buffer.data(), static_cast<std::size_t>(count));
  } else {
    shut(descriptor);
  }
}

}  // namespace

Process::Process(const std::filesystem::path& folder, Words words, Streams streams,
                 Words environment)
    : Process(ELSEWHEN_PROGRAM, folder, std::move(words), streams, std::move(environment)) {}

Process::Process(const std::filesystem::path& program, const std::filesystem::path& folder,
                 Words words, Streams streams, Words environment) {
  words.insert(words.begin(), program.string());
  for (const char* name : {"ASAN_OPTIONS", "LSAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"}) {
    if (const char* options = std::getenv(name)) {  // NOLINT(concurrency-mt-unsafe)
      environment.push_back(std::string(name) + '=' + options);
    }
  }
  const std::vector<char*> arguments = pointers_to(words);
  const std::vector<char*> variables = pointers_to(environment);
  Channel out = streams == Streams::terminal ? open_terminal() : open_pipe();
  Channel err = streams == Streams::terminal ? Channel{-1, dup(out[1])} : open_pipe();
  id_ = fork();
  if (id_ < 0) {
    throw std::runtime_error("cannot start a process");
  }
  if (id_ == 0) {
    dup2(out[1], STDOUT_FILENO);
    dup2(err[1], STDERR_FILENO);
    if (chdir(folder.c_str()) == 0) {
      execve(arguments.front(), arguments.data(), variables.data());
    }
    _exit(127);
  }
  shut(out[1]);
  shut(err[1]);
  out_ = out[0];
  err_ = err[0];
}

Process::~Process() {
  shut(out_);
  shut(err_);
  if (id_ != 0) {
    signal(SIGKILL);
    waitpid(id_, nullptr, 0);
  }
}

bool Process::read_more() {
  if (out_ < 0 && err_ < 0) {
    return false;
  }
  std::array<pollfd, 2> streams{{{.fd = out_, .events = POLLIN}, {.fd = err_, .events = POLLIN}}};
  poll(streams.data(), streams.size(), -1);
  if (streams[0].revents != 0) {
    read_into(ending_.out, out_);
  }
  if (streams[1].revents != 0) {
    read_into(ending_.err, err_);
  }
  return true;
}

void Process::await(std::string_view text) {
  while ((ending_.out + ending_.err).find(text) == std::string::npos) {
    if (!read_more()) {
      throw std::runtime_error("the program ended without saying '" + std::string(text) +
                               "': " + ending_.err);
    }
  }
}

std::string Process::first_line() {
  while (ending_.out.find('\n') == std::string::npos) {
    if (!read_more()) {
      throw std::runtime_error("the program ended without a line of results: " + ending_.err);
    }
  }
  return ending_.out.substr(0, ending_.out.find('\n'));
}

void Process::signal(int number) const {
  kill(id_, number);
}

void Process::hang_up() {
  shut(out_);
}

Ending Process::wait() {
  while (read_more()) {
  }
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  ending_.killed = WIFSIGNALED(status);
  ending_.status = ending_.killed ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  constexpr int found_by_a_sanitizer = 86;  // As CMakePresets.json asks.
  if (ending_.status == found_by_a_sanitizer) {
    throw std::runtime_error(ending_.out + ending_.err);
  }
  return ending_;
}

}  // namespace elsewhen::test
