#pragma once

#include <cstddef>
#include <cstdio>
#include <optional>
#include <string>

namespace elsewhen::platform {

bool is_terminal(std::FILE* stream);
bool is_plain_file(std::FILE* stream);
/// 80 if the stream does not say.
std::size_t columns_of(std::FILE* stream);

/// Some of standard input, without waiting: none if nothing has come, and empty at its end.
std::optional<std::string> read_input();

}  // namespace elsewhen::platform
