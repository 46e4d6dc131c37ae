#include "output_file.h"

#include <cerrno>
#include <fstream>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/platform/process.h"

namespace elsewhen::cli {

namespace fs = std::filesystem;

fs::path output_from(const Arguments& arguments, const fs::path& input) {
  fs::path output = arguments.text("--output");
  std::error_code missing;
  if (fs::equivalent(output, input, missing)) {
    throw usage_error(fmt::format("-o names '{}', which is the input", output.string()),
                      "Choose another name.");
  }
  if (fs::is_directory(output, missing)) {
    throw usage_error(fmt::format("-o names '{}', which is a folder", output.string()),
                      "Give the name of a file.");
  }
  if (fs::exists(output, missing) && !arguments.has("--force")) {
    throw usage_error(fmt::format("'{}' exists already", output.string()),
                      "Choose another name, or replace it with --force.");
  }
  return output;
}

void write_file(const fs::path& path, std::string_view bytes) {
  std::error_code missing;
  // Renaming onto a link, a pipe or a device would put a plain file in its place.
  const fs::file_status status = fs::symlink_status(path, missing);
  const bool in_place = fs::exists(status) && !fs::is_regular_file(status);
  const fs::path draft =
      in_place ? path : fs::path(fmt::format("{}.{}.part", path.string(), platform::process_id()));

  if (!in_place) {
    fs::remove(draft, missing);  // Someone else's folder may hold a link of that name.
  }
  std::ofstream file(draft, std::ios::binary);
  file << bytes;
  file.close();
  std::error_code problem(file ? 0 : errno, std::generic_category());
  if (file && !in_place) {
    fs::rename(draft, path, problem);
  }
  if (!file || problem) {
    if (!in_place) {
      fs::remove(draft, missing);
    }
    throw Error(ErrorKind::storage,
                fmt::format("cannot write '{}': {}", path.string(), problem.message()));
  }
}

}  // namespace elsewhen::cli
