#include "child.h"

#include <array>
#include <stdexcept>

#include <fcntl.h>
#include <spawn.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "report.h"

namespace elsewhen::bench {

ChildRun run_child(std::vector<std::string> command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::runtime_error("cannot make a pipe");
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);

  ChildRun run;
  int status = -1;
  rusage usage{};
  run.seconds = time_of([&] {
    pid_t child = 0;
    const bool started =
        posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ) == 0;
    close(ends[1]);
    std::array<char, 65536> buffer{};
    for (ssize_t count = 0; (count = read(ends[0], buffer.data(), buffer.size())) > 0;) {
      run.output.append(buffer.data(), static_cast<std::size_t>(count));
    }
    if (started) {
      wait4(child, &status, 0, &usage);
    }
  });
  close(ends[0]);
  posix_spawn_file_actions_destroy(&actions);
  if (status != 0) {
    throw std::runtime_error(command[0] + " " + command[1] + " failed");
  }
  run.peak_megabytes = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
  return run;
}

StockQuery ask_stock_sqlite(const std::filesystem::path& file, const std::string& sql) {
  StockQuery query;
  sqlite3* database = nullptr;
  sqlite3_stmt* statement = nullptr;
  int status = SQLITE_OK;
  query.seconds_to_open = time_of([&] {
    sqlite3_open_v2(file.c_str(), &database, SQLITE_OPEN_READONLY, nullptr);
    sqlite3_exec(database, "SELECT 1 FROM sqlite_schema", nullptr, nullptr, nullptr);
  });
  query.seconds = time_of([&] {
    sqlite3_prepare_v2(database, sql.c_str(), -1, &statement, nullptr);
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
      if (query.rows++ == 0) {
        query.first_cell = sqlite3_column_int64(statement, 0);
      }
      for (int column = 0; column < sqlite3_column_count(statement); ++column) {
        sqlite3_column_text(statement, column);
      }
    }
  });
  sqlite3_finalize(statement);
  sqlite3_close(database);
  if (status != SQLITE_DONE || query.rows == 0) {
    throw std::runtime_error("there is no answer to " + sql);
  }
  return query;
}

void evict(const std::filesystem::path& file) {
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  fdatasync(descriptor);
  posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
  close(descriptor);
}

}  // namespace elsewhen::bench
