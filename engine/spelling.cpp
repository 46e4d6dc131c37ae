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
