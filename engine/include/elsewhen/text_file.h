#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace elsewhen {

/// The whole content of a file, or of a pipe such as /dev/stdin. Throws `bad_input`, naming the
/// path, if it is missing, is a folder or cannot be read.
std::string read_bytes(const std::filesystem::path& path);

/// Text as people save it, as valid UTF-8 with LF line ends. Never fails.
///
/// It takes UTF-8 and UTF-16 of either byte order, each with or without a byte order mark, and
/// Latin-1 or Windows-1252. Files of different encodings may be joined end to end, provided that
/// none is UTF-16. CRLF and CR become LF. Byte order marks go wherever they stand, and so does a
/// Ctrl-Z at the end.
std::string decode_text(std::string_view bytes);

}  // namespace elsewhen
