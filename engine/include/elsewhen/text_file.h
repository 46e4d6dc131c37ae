#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace elsewhen {

/// The whole content of a file, or of a pipe such as /dev/stdin. Throws `bad_input`, naming the
/// path, if it is missing, is a folder, cannot be read or has more than 1 GiB.
std::string read_bytes(const std::filesystem::path& path);

/// Text as people save it, as valid UTF-8 with LF line ends. Never fails.
///
/// It takes UTF-8 and UTF-16 of either byte order, each with or without a byte order mark, and
/// Latin-1 or Windows-1252. Files of different encodings may be joined end to end, provided that
/// none is UTF-16. CRLF and CR become LF. Byte order marks go wherever they stand, and so does a
/// Ctrl-Z at the end.
std::string decode_text(std::string_view bytes);

/// For bytes from outside, such as a file's name: as they are if that is UTF-8, or else decoded.
std::string as_utf8(std::string_view bytes);

/// Throws `bad_input`, naming the file, if its first bytes show it to be an archive, a workbook, a
/// database or another such thing that people mistake for text.
void require_text(std::string_view bytes, std::string_view name);

/// A text file's content, by read_bytes(), require_text() and decode_text().
std::string read_text(const std::filesystem::path& path);

}  // namespace elsewhen
