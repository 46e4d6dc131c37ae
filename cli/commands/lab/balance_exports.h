#pragma once

#include <filesystem>
#include <vector>

#include "elsewhen/balance_report.h"

#include "usage/command.h"

namespace elsewhen::cli {

inline constexpr Flag replace_flag{"--force", "",
                                   "let -o, --csv and --html replace files that exist"};
inline constexpr Flag csv_flag{"--csv", "FILE", "also write a row for each match as CSV"};
inline constexpr Flag html_flag{"--html", "FILE", "also write the report as one page with charts"};

/// By any of its names, and whether or not it exists yet.
bool is_among(const std::filesystem::path& file, const std::vector<std::filesystem::path>& files);

/// The files that are wanted beside the results.
class Exports {
public:
  /// Throws an Error now, and not after hours of play, for a file that must not be written. A run
  /// that resumes may replace earlier exports.
  Exports(const Arguments& arguments, std::vector<std::filesystem::path> taken,
          const Shard& task = {}, bool resumes = false);

  void write(const ResultsFile& results, const BalanceReport& report) const;

private:
  std::filesystem::path csv_;
  std::filesystem::path html_;
};

/// Writes the exports and prints the report. The answer is no if a match has failed.
Exit report_results(const ResultsFile& results, const Exports& exports, Console& console,
                    bool stopped = false);

}  // namespace elsewhen::cli
