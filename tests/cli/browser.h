#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

#include "elsewhen/value.h"

#include "support/files.h"
#include "support/process.h"

namespace elsewhen::test {

/// Headless Chromium with one page open, driven by its DevTools protocol over two pipes.
class Browser {
public:
  /// None if it is not on the PATH.
  static std::optional<std::filesystem::path> program();

  explicit Browser(const std::filesystem::path& page);
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  /// As a keyboard does. The key is named as in `KeyboardEvent.key`.
  void press(const std::string& key, bool with_shift = false);
  /// The value of an expression. Throws if it does.
  Value evaluate(const std::string& expression);
  std::string text_of(const std::string& selector);
  /// How often the page's own script has thrown, or its policy has refused something.
  int faults() const { return faults_; }

private:
  Value call(const char* method, Value::Map parameters = {});

  ScratchFolder folder_;
  std::optional<Process> process_;
  std::ofstream commands_;
  std::ifstream replies_;
  Value session_;
  std::int64_t calls_ = 0;
  int faults_ = 0;
};

}  // namespace elsewhen::test
