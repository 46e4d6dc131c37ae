#pragma once

#include <atomic>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/workbench.h"

#include "ide/problems.h"

namespace elsewhen::ide {

/// What came of a piece of code.
struct ConsoleAnswer {
  ConsoleReply reply{};
  std::optional<Problem> problem{};
  bool stopped = false;
  bool needs_writer = false;  ///< It changes something, so nothing else here counts.
};

/// Runs code on the match that is open for writing. An Error becomes part of the answer.
ConsoleAnswer answer_console(Match& match, const Moment& at, const QString& code);

/// Tries code on a connection of its own, which no run holds up and which is stopped by itself.
class ConsoleReader {
public:
  explicit ConsoleReader(std::filesystem::path file) : file_(std::move(file)) {}

  /// One thread at a time may call it. Throws an Error if the file cannot be opened.
  ConsoleAnswer answer(const Moment& at, const QString& code);

  /// While it is true, all code is stopped. Any thread may call it.
  void set_stopped(bool stopped) { stopped_ = stopped; }

private:
  std::filesystem::path file_;
  std::atomic<bool> stopped_ = false;
  std::vector<std::string> printed_;
  std::optional<Match> match_;
};

}  // namespace elsewhen::ide
