#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "elsewhen/sql_query.h"

namespace elsewhen::test {

using Rows = std::vector<SqlRow>;

/// Another program's connection: plain SQLite, with trusted_schema off.
class Outsider {
public:
  explicit Outsider(const std::filesystem::path& file);
  Outsider(const Outsider&) = delete;
  Outsider& operator=(const Outsider&) = delete;
  ~Outsider();

  /// These throw what SQLiteCpp does.
  void exec(const std::string& sql);
  Rows rows(const std::string& sql);
  /// How many instructions SQLite runs for the query, which no machine's speed changes.
  std::int64_t steps(const std::string& sql);

  /// Runs the script with triggers and CHECK constraints off, and leaves them in the file.
  void tamper(const std::string& sql);

private:
  struct Connection;

  std::unique_ptr<Connection> connection_;
};

}  // namespace elsewhen::test
