#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>

#include <fmt/core.h>

#include "promises.h"

/// What libFuzzer calls. It passes over arguments that start with two dashes.

namespace {

const elsewhen::fuzz::Parser*& chosen() {
  static const elsewhen::fuzz::Parser* parser = nullptr;
  return parser;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
  for (const char* word : std::span(*words, static_cast<std::size_t>(*count))) {
    for (const elsewhen::fuzz::Parser& parser : elsewhen::fuzz::parsers()) {
      if (word == fmt::format("--parser={}", parser.name)) {
        chosen() = &parser;
        return 0;
      }
    }
  }
  std::fputs("Name a parser with --parser=NAME.\n", stderr);
  std::_Exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  try {
    chosen()->check({reinterpret_cast<const char*>(bytes), size});
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "broken promise: %s\n", failure.what());
    std::abort();
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
