#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "elsewhen/salvage.h"

#include "schema.h"
#include "views.h"

namespace elsewhen::storage {

/// What tells one kind of our SQLite files from another.
struct FileKind {
  std::string_view noun;  ///< As errors call it.
  std::int64_t application_id;
  Migrations (*migrations)();
  std::vector<std::string_view> (*table_names)();
  std::vector<View> (*views)();
  void (*create_schema)(Database&);
  std::string_view remedy{};  ///< The advice for one that is damaged.
};

inline constexpr FileKind match_files{"match file", application_id, migrations,     table_names,
                                      views,        create_schema,  recovery_advice};

/// The results of a balance study.
extern const FileKind results_files;

/// By its header. Whatever is not a results file is taken for a match file.
const FileKind& kind_of(const std::filesystem::path& path);

}  // namespace elsewhen::storage
