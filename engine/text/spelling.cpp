#include "elsewhen/spelling.h"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include <utf8proc.h>

namespace elsewhen {
namespace {

namespace fs = std::filesystem;

std::string mapped(std::string_view name, int options) {
  // Putting a run of accents in order takes utf8proc the square of its length.
  constexpr std::size_t longest = 4096;
  if (name.empty() || name.size() > longest) {
    return std::string(name);
  }
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &bytes,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
  return size < 0 ? std::string(name) : std::string(bytes, bytes + size);
}

/// Of several, the first in the order of their bytes, as a folder lists them in no fixed order.
std::optional<fs::path> entry_like(const fs::path& folder, const fs::path& name) {
  std::error_code failure;
  if (fs::exists(folder / name, failure)) {
    return name;
  }
  const std::string wanted = folded(name.string());
  std::optional<fs::path> found;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, failure), end;
       !failure && entry != end; entry.increment(failure)) {
    const fs::path other = entry->path().filename();
    if (other != name && folded(other.string()) == wanted) {
      found = std::min(other, found.value_or(other));
    }
  }
  return found;
}

}  // namespace

std::string lower_case(std::string_view text) {
  constexpr char to_lower = 'a' - 'A';
  std::string lower(text);
  char previous = 0;
  for (char& letter : lower) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_accented_capital = previous == '\xC3' && byte <= 0x9E && byte != 0x97;
    previous = letter;
    if (is_ascii_capital(letter) || is_accented_capital) {
      letter = static_cast<char>(letter + to_lower);
    }
  }
  return lower;
}

std::string_view without_padding(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\n", "\u00A0", "\u202F", "\u200B"}) {
      text.remove_prefix(text.starts_with(space) ? space.size() : 0);
      text.remove_suffix(text.ends_with(space) ? space.size() : 0);
    }
  }
  return text;
}

std::string composed(std::string_view name) {
  const bool is_ascii = std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; });
  return is_ascii ? std::string(name) : mapped(name, 0);
}

std::string folded(std::string_view name) {
  return mapped(name, UTF8PROC_CASEFOLD | UTF8PROC_COMPAT);
}

std::optional<fs::path> as_spelt_on_disk(const fs::path& folder, const fs::path& path) {
  fs::path found;
  for (const fs::path& part : path) {
    const std::optional<fs::path> entry = entry_like(folder / found, part);
    if (!entry) {
      return std::nullopt;
    }
    found /= *entry;
  }
  return found;
}

}  // namespace elsewhen
