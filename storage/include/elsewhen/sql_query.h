#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace elsewhen {

struct SqlBlob {
  std::string bytes;

  friend bool operator==(const SqlBlob&, const SqlBlob&) = default;
};

/// Null, an integer, a real, text or a blob.
using SqlCell = std::variant<std::monostate, std::int64_t, double, std::string, SqlBlob>;
using SqlRow = std::vector<SqlCell>;

/// One read-only SQL statement on a match file, a results file or a library. It sees what was
/// committed when run() began. One thread at a time may call, but for stop().
class SqlQuery {
public:
  /// Throws `bad_input` as open_match_file() does. Throws `bad_request` if the SQL is wrong, is not
  /// exactly one statement, or could change anything or reach another file.
  SqlQuery(const std::filesystem::path& file, std::string_view sql);
  SqlQuery(const SqlQuery&) = delete;
  SqlQuery& operator=(const SqlQuery&) = delete;
  ~SqlQuery();

  const std::vector<std::string>& columns() const;

  /// Calls `read` with each row in turn, and polls `should_stop` often, also while no rows come.
  /// Returns false if it was stopped before the last row.
  bool run(const std::function<void(const SqlRow&)>& read,
           const std::function<bool()>& should_stop = {});

  /// Ends the run in progress and any later one. Any thread may call it.
  void stop();

private:
  class Statement;

  std::unique_ptr<Statement> statement_;
};

}  // namespace elsewhen
