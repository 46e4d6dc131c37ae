#include "game_folder.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/bundle.h"
#include "elsewhen/error.h"
#include "elsewhen/file_inside.h"
#include "elsewhen/spelling.h"
#include "elsewhen/text.h"
#include "elsewhen/text_file.h"
#include "elsewhen/utf8.h"

namespace elsewhen {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& path) {
  return lower_case(path.extension().string());
}

bool is_picture(const fs::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".svg" || extension == ".png" || extension == ".jpg" || extension == ".jpeg";
}

/// Where a path leads with all links followed, if that exists and lies inside the folder.
std::optional<fs::path> resolve_inside(const fs::path& folder, const fs::path& path) {
  std::error_code missing;
  const fs::path root = fs::canonical(folder, missing);
  fs::path file = fs::canonical(root / path, missing);
  if (missing || std::ranges::mismatch(root, file).in1 != root.end()) {
    return std::nullopt;
  }
  return file;
}

/// Adds up pictures, and refuses the one that is too many.
class ArtLimit {
public:
  void count(const std::string& path, std::uintmax_t bytes) {
    constexpr std::uintmax_t mebibyte = 1U << 20U;
    constexpr std::uintmax_t most_in_one = 8;
    constexpr std::uintmax_t most_in_all = 64;
    constexpr std::size_t most_pictures = 4096;
    bytes_ += bytes;
    std::string cause;
    if (bytes > most_in_one * mebibyte) {
      cause = fmt::format("a picture may have at most {} MiB", most_in_one);
    } else if (bytes_ > most_in_all * mebibyte || ++pictures_ > most_pictures) {
      cause = fmt::format("a game may have at most {} pictures, with {} MiB in all", most_pictures,
                          most_in_all);
    } else {
      return;
    }
    throw Error(ErrorKind::bad_input, cause,
                {path, "Every match keeps a copy of art/, so scale it down or move it out."});
  }

private:
  std::uintmax_t bytes_ = 0;
  std::size_t pictures_ = 0;
};

/// Of the wanted files under one of the folder's own. Sorted, and without hidden files and folders.
std::vector<std::string> paths_under(const fs::path& folder, const char* part,
                                     bool (*is_wanted)(const fs::path&)) {
  std::error_code failure;
  if (const auto top = resolve_inside(folder, part); !top || !fs::is_directory(*top, failure)) {
    return {};
  }
  std::vector<std::string> paths;
  for (fs::recursive_directory_iterator entry(folder / part, failure), end;
       !failure && entry != end; entry.increment(failure)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (is_wanted(entry->path())) {
      paths.push_back(entry->path().lexically_relative(folder).generic_string());
    }
  }
  if (failure) {
    throw Error(ErrorKind::bad_input, "the folder cannot be read: " + failure.message(),
                {.where = (folder / part).string()});
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace

std::optional<fs::path> file_inside(const fs::path& folder, const fs::path& path) {
  std::error_code missing;
  std::optional<fs::path> file = resolve_inside(folder, path);
  return file && fs::is_regular_file(*file, missing) ? file : std::nullopt;
}

fs::path require_file_inside(const fs::path& folder, const fs::path& path) {
  std::optional<fs::path> file = file_inside(folder, path);
  if (!file) {
    throw Error(ErrorKind::bad_input, "this is no file inside the game's folder",
                {path.string(), "A link that leads out of the folder is not followed."});
  }
  return std::move(*file);
}

std::optional<std::string> read_inside(const fs::path& folder, const std::string& path,
                                       std::size_t most_mebibytes) {
  const std::optional<fs::path> file = file_inside(folder, path);
  if (!file) {
    return std::nullopt;
  }
  if (std::error_code unknown; fs::file_size(*file, unknown) > most_mebibytes << 20U) {
    throw Error(ErrorKind::bad_input,
                fmt::format("this file of a game may have at most {} MiB", most_mebibytes), {path});
  }
  const std::string bytes = read_bytes(*file);
  require_text(bytes, path);
  return decode_text(bytes);
}

std::optional<std::string> read_from_library(const std::string& path) {
  return read_inside(bundle_folder() / "lualib", path);
}

void refuse_other_spelling(const fs::path& folder, const std::string& path) {
  const std::optional<fs::path> other = as_spelt_on_disk(folder, path);
  if (other && *other != path && resolve_inside(folder, *other)) {
    const bool looks_alike = composed(other->string()) == composed(path);
    throw Error(
        ErrorKind::bad_input,
        fmt::format("the game's folder has no file '{}', but it has '{}', which {}", path,
                    other->generic_string(),
                    looks_alike ? "stores its accents otherwise" : "differs in letter case"),
        {.advice = "Rename the file, or spell its name in the code as it is."});
  }
}

GameFiles read_art(const fs::path& folder) {
  std::error_code missing;
  GameFiles files;
  ArtLimit limit;
  for (const std::string& path : paths_under(folder, "art", is_picture)) {
    if (const std::optional<fs::path> file = file_inside(folder, path)) {
      const std::string name = as_utf8(path);
      limit.count(name, fs::file_size(*file, missing));
      files[name] = as_kept(path, read_bytes(*file));
    }
  }
  return files;
}

GameFiles read_bots(const fs::path& folder) {
  const auto is_script = [](const fs::path& path) { return extension_of(path) == ".lua"; };
  constexpr std::size_t most_mebibytes = 64;
  GameFiles files;
  std::size_t bytes = 0;
  for (const std::string& path : paths_under(folder, "bots", is_script)) {
    if (std::optional<std::string> text = read_inside(folder, path)) {
      bytes += text->size();
      if (bytes > most_mebibytes << 20U) {
        throw Error(ErrorKind::bad_input,
                    fmt::format("a game's bots may have at most {} MiB in all", most_mebibytes),
                    {path});
      }
      files[as_utf8(path)] = std::move(*text);
    }
  }
  return files;
}

std::string as_kept(const std::string& path, std::string bytes) {
  // An SVG in another encoding says so itself, and must stay in it.
  const bool is_text = !is_picture(path) || (extension_of(path) == ".svg" && is_utf8(bytes) &&
                                             bytes.find('\0') == std::string::npos);
  return is_text ? decode_text(bytes) : std::move(bytes);
}

void check_art(const GameFiles& files) {
  ArtLimit limit;
  for (const auto& [path, content] : files) {
    if (is_picture(path)) {
      limit.count(path, content.size());
    }
  }
}

}  // namespace elsewhen
