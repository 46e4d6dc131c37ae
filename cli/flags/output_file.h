#pragma once

#include <filesystem>
#include <string_view>

#include "usage/command.h"

/// The files that a command writes.

namespace elsewhen::cli {

constexpr Flag output_flag(std::string_view value, std::string_view help) {
  return {.name = "--output", .value = value, .help = help, .alias = "-o"};
}

inline constexpr Flag force_flag{"--force", "", "let -o replace a file that exists"};

/// `-o`. Throws an Error if it is the `input`, or exists and there is no `--force`.
std::filesystem::path output_from(const Arguments& arguments, const std::filesystem::path& input);

/// Writes a whole file, or throws an Error and leaves what was there.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace elsewhen::cli
