#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

namespace elsewhen::test {

using Words = std::vector<std::string>;

struct Ending {
  int status = 0;  ///< As a shell reports it: 128 and the number, after death by a signal.
  bool killed = false;
  std::string out{};
  std::string err{};
};

/// The `elsewhen` program, running in a folder.
class Process {
public:
  /// On a terminal, all that it writes arrives as standard output.
  enum class Streams : std::uint8_t { pipes, terminal };

  /// It gets no environment but the given `NAME=value` entries, and the sanitizers' options.
  Process(const std::filesystem::path& folder, Words words, Streams streams = Streams::pipes,
          Words environment = {});
  /// Another program in its place.
  Process(const std::filesystem::path& program, const std::filesystem::path& folder, Words words,
          Streams streams = Streams::pipes, Words environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Reads until the text has come on either stream. Throws if the program ends first.
  void await(std::string_view text);
  /// Reads until standard output has a whole line, and returns that.
  std::string first_line();
  void signal(int number) const;
  /// Stops reading standard output, as `head` does.
  void hang_up();
  Ending wait();

private:
  /// False once both streams have ended.
  bool read_more();

  pid_t id_ = 0;
  int out_ = -1;
  int err_ = -1;
  Ending ending_;
};

}  // namespace elsewhen::test
