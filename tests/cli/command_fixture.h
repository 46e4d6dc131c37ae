#pragma once

#include <string>
#include <string_view>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "elsewhen/value.h"

#include "support/files.h"
#include "support/process.h"

namespace elsewhen::test {

/// Runs the real program in a scratch folder, which holds the game `heap.lua`.
class CommandTest : public ::testing::Test {
public:
  CommandTest();

  Ending call(const Words& words) const { return Process(folder.path(), words).wait(); }
  /// The standard output of a command that must exit with that status.
  std::string text(const Words& words, int status = 0) const;
  /// The same with `--json`, as a value. Its nulls are nil.
  Value json(Words words, int status = 0) const;
  /// The standard error of a command that must fail with that status, and print no results.
  std::string error(const Words& words, int status = 2) const;

  /// Runs SQL on a file with SQLite itself. Returns its rows, with `|` between the cells.
  Words sqlite(std::string_view file, const std::string& sql) const;

  /// Starts `heap.lua` in `m.db`, and makes the moves.
  void play_heap(const Words& moves) const;

  ScratchFolder folder;
};

/// A value by its path in a document, such as `end/turn` or `moves/0`.
Value at(const Value& document, std::string_view path);

}  // namespace elsewhen::test
