#include "sgf_charset.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/spelling.h"
#include "elsewhen/text.h"
#include "elsewhen/text_file.h"
#include "elsewhen/utf8.h"

#include "text/charset.h"

namespace elsewhen {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view western = "Windows-1252";

/// An encoding of East Asia, in which most characters take two bytes. Each set of bytes is written
/// as the first and last of its ranges.
struct DoubleByte {
  std::string_view name;
  std::string_view converter;  ///< The superset that programs mean by that name.
  std::string_view aliases;    ///< In capitals and without punctuation, between spaces.
  std::string_view leads;
  std::string_view common_leads;  ///< Of punctuation, and of the characters in everyday use.
  std::string_view common_trails;
};

/// Text that is common in one of them often is so in the later ones too, but seldom the reverse.
constexpr std::array double_bytes{
    DoubleByte{"EUC-KR", "CP949", " EUCKR CP949 UHC KSC5601 KSC56011987 WINDOWS949 ", "\x81\xFE",
               "\xA1\xA3\xB0\xC8", "\xA1\xFE"},
    DoubleByte{"GBK", "GB18030", " GBK GB2312 GB18030 CP936 EUCCN WINDOWS936 ", "\x81\xFE",
               "\xA1\xA3\xB0\xD7", "\xA1\xFE"},
    DoubleByte{"EUC-JP", "EUC-JP-MS", " EUCJP XEUCJP ", "\xA1\xFE", "\xA1\xA5\xB0\xCF", "\xA1\xFE"},
    DoubleByte{"Big5", "CP950", " BIG5 CP950 WINDOWS950 ", "\x81\xFE", "\xA1\xC6",
               "\x40\x7E\xA1\xFE"},
    DoubleByte{"Shift_JIS", "CP932", " SHIFTJIS SJIS XSJIS CP932 MS932 MSKANJI WINDOWS31J ",
               "\x81\x9F\xE0\xFC", "\x81\x83\x88\x98", "\x40\xFC"},
};

bool is_in_ranges(char byte, std::string_view ranges) {
  const auto code = [](char each) { return static_cast<unsigned char>(each); };
  for (; !ranges.empty(); ranges.remove_prefix(2)) {
    if (code(ranges[0]) <= code(byte) && code(byte) <= code(ranges[1])) {
      return true;
    }
  }
  return false;
}

bool is_high(char byte) {
  return is_in_ranges(byte, "\x80\xFF");
}

std::string_view after(std::string_view text, std::string_view skipped) {
  return text.substr(std::min(text.find_first_not_of(skipped), text.size()));
}

bool is_named(std::string_view name, std::string_view aliases) {
  std::string bare = " ";
  for (const char letter : name) {
    if (is_ascii_letter(letter) || is_ascii_digit(letter)) {
      bare += letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
  }
  return aliases.find(bare + ' ') != std::string_view::npos;
}

const DoubleByte* double_byte_named(std::string_view name) {
  const auto* found = std::ranges::find_if(
      double_bytes, [name](const DoubleByte& each) { return is_named(name, each.aliases); });
  return found == double_bytes.end() ? nullptr : found;
}

/// Undoes the harm of programs that see only bytes: they escape a character's second byte, or cut a
/// long name in the middle of a character.
std::string mended(std::string_view bytes, const DoubleByte& encoding) {
  std::string whole;
  while (!bytes.empty()) {
    if (!is_in_ranges(bytes.front(), encoding.leads) || bytes.size() == 1) {
      whole += bytes.front();
      bytes.remove_prefix(1);
      continue;
    }
    const std::string_view rest = bytes.substr(1);
    if (rest.starts_with(']') && goes_on_as_sgf(rest.substr(1))) {
      whole += "?]";
      bytes = rest.substr(1);
      continue;
    }
    const bool is_escaped = rest.starts_with("\\]")
                                ? !goes_on_as_sgf(rest.substr(2))
                                : rest.starts_with("\\\\]") && goes_on_as_sgf(rest.substr(3));
    whole += {bytes.front(), rest[is_escaped ? 1 : 0]};
    bytes = rest.substr(is_escaped ? 2 : 1);
  }
  return whole;
}

std::optional<Converted> read_as(std::string_view bytes, std::string_view name) {
  const DoubleByte* encoding = double_byte_named(name);
  return encoding != nullptr ? to_utf8(mended(bytes, *encoding), encoding->converter)
                             : to_utf8(std::string(bytes), name);
}

/// The share of the characters beyond ASCII that are common ones. It is 0 if they could all be a
/// Western letter or quotation mark with the ASCII after it.
double likeness(std::string_view bytes, const DoubleByte& encoding) {
  std::size_t all = 0;
  std::size_t common = 0;
  bool is_telling = false;
  for (std::size_t at = 0; at + 2 < bytes.size(); ++at) {
    const char lead = bytes[at];
    all += is_high(lead) ? 1U : 0U;
    if (is_in_ranges(lead, encoding.leads)) {
      const char trail = bytes[++at];
      if (is_in_ranges(lead, encoding.common_leads) &&
          is_in_ranges(trail, encoding.common_trails)) {
        ++common;
        is_telling = is_telling || is_high(trail) || is_high(bytes[at + 1]) || trail == '\\' ||
                     (trail == ']' && bytes[at + 1] == ']');
      }
    }
  }
  return is_telling ? static_cast<double>(common) / static_cast<double>(all) : 0;
}

/// Whether it is UTF-8 but for a few bytes, as where a name was cut short.
bool is_mostly_utf8(std::string_view bytes) {
  const Converted read = read_as(bytes, "UTF-8").value_or(Converted());
  const auto characters =
      std::ranges::count_if(read.text, [](char byte) { return is_in_ranges(byte, "\xC2\xF4"); });
  return std::cmp_greater(characters, 4 * read.bad_bytes);
}

std::string_view guess_encoding(std::string_view bytes) {
  if (is_mostly_utf8(bytes)) {
    return "UTF-8";
  }
  std::string_view best = western;
  double to_beat = 0.6;
  for (const DoubleByte& encoding : double_bytes) {
    if (const double share = likeness(bytes, encoding); share > to_beat) {
      best = encoding.name;
      to_beat = share;
    }
  }
  return best;
}

/// Some games in a row, and the encoding that the first of them names.
struct Stretch {
  std::size_t start = 0;
  std::string_view declared{};
};

/// The `(` that last opened a game or a variation in the text, or 0.
std::size_t last_opening(std::string_view text) {
  std::size_t at = text.rfind('(');
  while (at != std::string_view::npos && !after(text.substr(at + 1), blanks).starts_with(';')) {
    at = text.substr(0, at).rfind('(');
  }
  return at == std::string_view::npos ? 0 : at;
}

std::vector<Stretch> stretches_of(std::string_view bytes) {
  constexpr std::size_t longest_name = 40;
  const auto belongs = [](char byte) {
    return is_ascii_letter(byte) || is_ascii_digit(byte) || is_in_ranges(byte, "-.__  ");
  };
  std::vector<Stretch> stretches(1);
  std::size_t from = 0;  // Any game that opens before here has its stretch.
  for (auto at = bytes.find("CA"); at != std::string_view::npos; at = bytes.find("CA", at + 1)) {
    const std::string_view bracket = after(bytes.substr(at + 2), blanks);
    if (!bracket.starts_with('[')) {
      continue;
    }
    const std::string_view value = after(bracket.substr(1, longest_name), blanks);
    const std::string_view name = value.substr(0, value.find(']'));
    if (name.empty() || name == value || !std::ranges::all_of(name, belongs) ||
        (at > 0 && is_ascii_capital(bytes[at - 1]))) {
      continue;
    }
    if (const std::size_t offset = last_opening(bytes.substr(from, at - from)); offset > 0) {
      stretches.push_back({from + offset});
    }
    from = at;
    if (stretches.back().declared.empty()) {
      stretches.back().declared = name.substr(0, name.find_last_not_of(' ') + 1);
    }
  }
  return stretches;
}

/// Editors save as UTF-8 and leave the old `CA`. Yet a short name in two-byte characters may be
/// well-formed UTF-8 by chance, and ISO-2022 always is.
bool is_really_utf8(std::string_view bytes, std::string_view declared) {
  if (!is_utf8(bytes)) {
    return false;
  }
  if (double_byte_named(declared) != nullptr) {
    return std::ranges::any_of(bytes, [](char byte) { return is_in_ranges(byte, "\xE0\xFF"); });
  }
  return !is_named(declared, " ISO2022JP ISO2022KR ISO2022CN ");
}

class SgfDecoder {
public:
  explicit SgfDecoder(const std::string& name) : name_(&name) {}

  void add(std::string_view bytes, std::string_view declared) {
    if (is_really_utf8(bytes, declared)) {
      decoded_.text += decode_text(bytes);
      return;
    }
    // Programs write these whatever their text is in.
    const bool is_default = declared.empty() || is_named(declared, " UTF8 ISO88591 LATIN1 ASCII ");
    if (!is_default && !is_named(declared, " UTF16 UTF16LE UTF16BE UNICODE ") &&
        add_as(bytes, declared)) {
      return;
    }
    const std::string_view guess = guess_encoding(bytes);
    if (guess == western || !add_as(bytes, guess)) {
      decoded_.text += decode_text(bytes);
    }
    const bool is_as_declared =
        is_named(declared, guess == western ? " ISO88591 LATIN1 " : " UTF8 ") &&
        (guess == western || guess == "UTF-8");
    if (!is_as_declared && decoded_.guess.empty()) {
      decoded_.guess = guess;
      warn(fmt::format("{}, so its text was read as {}",
                       declared.empty() ? "it names no encoding and is not UTF-8"
                                        : fmt::format("CA[{}] does not fit it", declared),
                       guess));
    }
  }

  /// Returns whether the encoding is known.
  bool add_as(std::string_view bytes, std::string_view encoding) {
    const std::optional<Converted> converted = read_as(bytes, encoding);
    if (!converted) {
      return false;
    }
    decoded_.text += decode_text(converted->text);
    if (converted->bad_bytes > 0) {
      warn(bad_bytes_in(encoding));
    }
    return true;
  }

  DecodedSgf finish() { return std::move(decoded_); }

private:
  void warn(std::string_view what) {
    std::string warning = fmt::format("{}: {}", *name_, what);
    if (std::ranges::count(decoded_.warnings, warning) == 0) {
      decoded_.warnings.push_back(std::move(warning));
    }
  }

  const std::string* name_;
  DecodedSgf decoded_;
};

bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
         bytes.substr(0, 4).find('\0') != std::string_view::npos;
}

}  // namespace

bool goes_on_as_sgf(std::string_view rest) {
  // Enough to tell, and it keeps a long run of brackets from being looked at again and again.
  constexpr std::size_t most_looked_at = 4096;
  rest = after(rest.substr(0, most_looked_at), blanks);
  if (rest.starts_with('[')) {
    return rest.find_first_of("]:") == 3;
  }
  rest = after(rest, " \t\r\n();\x1A");
  const auto length = std::ranges::find_if_not(rest, is_ascii_letter) - rest.begin();
  const std::string_view name = rest.substr(0, static_cast<std::size_t>(length));
  // Space may stand before a value, but so it may before the next [2k] of a sentence.
  const bool is_standard = name.size() <= 2 && std::ranges::all_of(name, is_ascii_capital);
  return rest.empty() ||
         (is_ascii_capital(rest.front()) &&
          after(rest.substr(name.size()), is_standard ? blanks : "").starts_with('['));
}

DecodedSgf decode_sgf(std::string_view bytes, const SgfRequest& request) {
  SgfDecoder decoder(request.name);
  if (!request.encoding.empty()) {
    if (!decoder.add_as(bytes, request.encoding)) {
      throw unknown_encoding(request.encoding);
    }
    return decoder.finish();
  }
  if (is_utf16(bytes)) {
    return {.text = decode_text(bytes)};
  }
  const std::vector<Stretch> stretches = stretches_of(bytes);
  for (std::size_t index = 0; index < stretches.size(); ++index) {
    const auto [start, declared] = stretches[index];
    const std::size_t end =
        index + 1 < stretches.size() ? stretches[index + 1].start : bytes.size();
    decoder.add(bytes.substr(start, end - start), declared);
  }
  return decoder.finish();
}

}  // namespace elsewhen
