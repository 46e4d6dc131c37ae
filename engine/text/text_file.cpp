#include "elsewhen/text_file.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <system_error>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/utf8.h"

namespace elsewhen {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr char32_t replacement_character = 0xFFFD;
constexpr char control_z = '\x1A';

enum class Encoding : std::uint8_t { eight_bit, utf16_little, utf16_big };

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

Error read_failure(const std::filesystem::path& path, int code) {
  const auto failure = [&](const std::string& cause, const char* advice) {
    return Error(ErrorKind::bad_input, cause, {.where = path.string(), .advice = advice});
  };
  switch (code) {
    case ENOENT:
    case ENOTDIR:
      return failure("there is no such file", "Check the path.");
    case EISDIR:
      return failure("this is a folder, not a file", "Name a file in it.");
    case EACCES:
      return failure("you are not allowed to read this file", "Check its permissions.");
    default:
      return failure("the file cannot be read: " + std::generic_category().message(code), "");
  }
}

void check_size(const std::filesystem::path& path, std::uintmax_t bytes) {
  if (bytes > std::uintmax_t{1} << 30U) {
    throw Error(ErrorKind::bad_input, "a file that is read whole may have at most 1 GiB",
                {path.string(), "If it is a collection, split it."});
  }
}

/// A kind of file that is no text, known by how it starts.
struct Signature {
  std::string_view start;
  std::string_view kind;
  std::string_view advice;
};

using namespace std::string_view_literals;

constexpr std::string_view unpack = "Unpack it first.";
constexpr std::string_view save_as_text = "Save it as plain text, or a sheet as CSV.";
constexpr auto signatures = std::to_array<Signature>({
    {"PK\x03\x04", "a ZIP archive, a workbook or a document",
     "Unpack it, or save it as plain text or CSV."},
    {"\x1F\x8B", "packed with gzip", unpack},
    {"\x28\xB5\x2F\xFD", "packed with zstd", unpack},
    {"BZh91AY&SY", "packed with bzip2", unpack},
    {"\xFD\x37zXZ", "packed with xz", unpack},
    {"7z\xBC\xAF", "a 7-Zip archive", unpack},
    {"Rar!\x1A", "a RAR archive", unpack},
    {"\xD0\xCF\x11\xE0", "a file of Word or Excel", save_as_text},
    {"{\\rtf1", "rich text (RTF)", save_as_text},
    {"%PDF-", "a PDF document", save_as_text},
    {"\xFF\xFE\0\0"sv, "in UTF-32", "Save it as UTF-8."},
    {"\0\0\xFE\xFF"sv, "in UTF-32", "Save it as UTF-8."},
    {"SQLite format 3\0"sv, "a database", ""},
});

/// Without a mark, UTF-16 shows in the zero byte of every ASCII character, always on the same
/// side. Eight-bit text has no zeros, or has them as padding on both sides alike.
Encoding encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) {
    return Encoding::utf16_little;
  }
  if (bytes.starts_with("\xFE\xFF")) {
    return Encoding::utf16_big;
  }
  const std::size_t pairs = std::min<std::size_t>(bytes.size() / 2, 4096);
  std::size_t little = 0;
  std::size_t big = 0;
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    const bool first_is_zero = bytes[2 * pair] == '\0';
    const bool second_is_zero = bytes[2 * pair + 1] == '\0';
    little += second_is_zero && !first_is_zero ? 1U : 0U;
    big += first_is_zero && !second_is_zero ? 1U : 0U;
  }
  const auto [fewer, more] = std::minmax(little, big);
  if (more * 10 <= pairs || more <= fewer * 4) {
    return Encoding::eight_bit;
  }
  return little > big ? Encoding::utf16_little : Encoding::utf16_big;
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto front_unit = [&] {
    const char32_t high = static_cast<unsigned char>(bytes[big_endian ? 0 : 1]);
    const char32_t low = static_cast<unsigned char>(bytes[big_endian ? 1 : 0]);
    return static_cast<char32_t>((high << 8U) | low);
  };
  std::string text;
  text.reserve(bytes.size() / 2);
  while (bytes.size() >= 2) {
    char32_t code = front_unit();
    bytes.remove_prefix(2);
    if (code == 0xFFFE) {  // The mark of a joined file that has the other byte order.
      big_endian = !big_endian;
      continue;
    }
    if ((code & 0xFC00U) == 0xD800 && bytes.size() >= 2 && (front_unit() & 0xFC00U) == 0xDC00) {
      code = 0x10000 + ((code & 0x3FFU) << 10U) + (front_unit() & 0x3FFU);
      bytes.remove_prefix(2);
    }
    append_code_point(text, (code >= 0xD800 && code <= 0xDFFF) ? replacement_character : code);
  }
  if (!bytes.empty() && bytes.front() != control_z) {
    append_code_point(text, replacement_character);
  }
  return text;
}

char32_t from_windows_1252(unsigned char byte) {
  // It differs from Latin-1 only here, where Latin-1 has control codes that no text uses.
  constexpr std::u32string_view from_0x80 = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
  static_assert(from_0x80.size() == 0x20);
  return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80U] : byte;
}

/// Decides word by word. One line may hold both encodings, yet `ß“` in Windows-1252 is also a
/// well-formed UTF-8 sequence, which only the word around it can show to be an accident.
std::string from_mixed_encodings(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const std::size_t end = std::min(bytes.find_first_of(" \t\r\n"), bytes.size() - 1) + 1;
    const std::string_view word = bytes.substr(0, end);
    if (is_utf8(word)) {
      text += word;
    } else {
      for (const char byte : word) {
        append_code_point(text, from_windows_1252(static_cast<unsigned char>(byte)));
      }
    }
    bytes.remove_prefix(end);
  }
  return text;
}

std::string without_marks(std::string_view bytes) {
  if (bytes.find(utf8_mark) == std::string_view::npos) {
    return std::string(bytes);
  }
  std::string kept;
  kept.reserve(bytes.size());
  // Byte by byte, as the bytes around one mark may make another once it is gone.
  for (const char byte : bytes) {
    kept += byte;
    if (byte == utf8_mark.back() && kept.ends_with(utf8_mark)) {
      kept.resize(kept.size() - utf8_mark.size());
    }
  }
  return kept;
}

/// SGF allows LF CR as one line end, and so does Lua. A file that mixes LF and CRLF has it too, but
/// only at an empty line, where another LF follows.
bool has_reversed_line_ends(std::string_view text) {
  bool is_telling = false;
  for (auto at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
    if (at == 0 || text[at - 1] != '\n') {
      return false;
    }
    is_telling = is_telling || !text.substr(at + 1).starts_with('\n');
  }
  return is_telling;
}

std::string with_plain_line_ends(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (auto end = text.find('\r'); end != std::string_view::npos; end = text.find('\r')) {
    plain += text.substr(0, end);
    plain += '\n';
    text.remove_prefix(end + 1);
    // CR CR LF is what a program makes of CRLF when it converts a second time.
    if (text.starts_with("\r\n")) {
      text.remove_prefix(2);
    } else if (text.starts_with('\n')) {
      text.remove_prefix(1);
    }
  }
  plain += text;
  return plain;
}

void drop_end_of_file_mark(std::string& text) {
  const std::size_t last = text.find_last_not_of("\x1A\n");
  const std::size_t mark = text.find(control_z, last == std::string::npos ? 0 : last);
  text.resize(std::min(mark, text.size()));
}

}  // namespace

std::string read_bytes(const std::filesystem::path& path) {
  const std::unique_ptr<std::FILE, FileCloser> file(std::fopen(path.c_str(), "rb"));
  if (!file) {
    throw read_failure(path, errno);
  }
  std::string bytes;
  std::error_code is_pipe;
  if (const std::uintmax_t size = std::filesystem::file_size(path, is_pipe); !is_pipe) {
    check_size(path, size);
    bytes.reserve(size);
  }
  std::array<char, 65536> block{};
  while (std::feof(file.get()) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) {
      throw read_failure(path, errno);
    }
    check_size(path, bytes.size() + count);
    bytes.append(block.data(), count);
  }
  return bytes;
}

std::string decode_text(std::string_view bytes) {
  const Encoding encoding = encoding_of(bytes);
  std::string text = encoding == Encoding::eight_bit
                         ? without_marks(bytes)
                         : without_marks(from_utf16(bytes, encoding == Encoding::utf16_big));
  if (!is_utf8(text)) {
    text = from_mixed_encodings(text);
  }
  if (has_reversed_line_ends(text)) {
    std::erase(text, '\r');
  }
  text = with_plain_line_ends(text);
  drop_end_of_file_mark(text);
  return text;
}

std::string as_utf8(std::string_view bytes) {
  return is_utf8(bytes) ? std::string(bytes) : decode_text(bytes);
}

void require_text(std::string_view bytes, std::string_view name) {
  for (const auto& [start, kind, advice] : signatures) {
    if (bytes.starts_with(start)) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("this is not a text file that can be read: it is {}", kind),
                  {std::string(name), std::string(advice)});
    }
  }
}

std::string read_text(const std::filesystem::path& path) {
  const std::string bytes = read_bytes(path);
  require_text(bytes, path.string());
  return decode_text(bytes);
}

}  // namespace elsewhen
