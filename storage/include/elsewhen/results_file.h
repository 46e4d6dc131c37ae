#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "elsewhen/match_file.h"
#include "elsewhen/study.h"

namespace elsewhen {

namespace storage {
class OpenFile;
}  // namespace storage

/// A study and its results in an SQLite file. It is locked, replaced and refused as a match file
/// is: see `match_file.h`. One thread at a time may use it.
class ResultsFile {
public:
  /// A new file, which appears with its first commit. Throws as create_match_file() does.
  ResultsFile(const std::filesystem::path& path, Study study, bool replace);
  /// Throws as open_match_file() does, and `damaged` if the study in it cannot be read.
  ResultsFile(const std::filesystem::path& path, Access access);
  ResultsFile(ResultsFile&& other) noexcept;
  ResultsFile& operator=(ResultsFile&& other) noexcept;
  ~ResultsFile();

  const std::filesystem::path& path() const { return path_; }
  const Study& study() const { return study_; }

  /// Of the matches that it holds, failed ones too, in order.
  std::vector<std::int64_t> numbers() const;
  /// In the order of their numbers, and as of one commit.
  void read_all(const std::function<void(const MatchResult&)>& read) const;
  /// None if the file holds no match of that number.
  std::optional<MatchResult> find(std::int64_t number) const;

  /// If one of these throws, all since the last commit is dropped.
  void add(const MatchResult& result);
  void set_matches(std::int64_t matches);
  void commit();

private:
  std::filesystem::path path_;
  std::unique_ptr<storage::OpenFile> file_;
  Study study_;
};

/// By its header alone.
bool is_results_file(const std::filesystem::path& path);

}  // namespace elsewhen
