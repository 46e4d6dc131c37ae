#include "balance_exports.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/balance.h"
#include "elsewhen/text_file.h"

#include "balance_output.h"
#include "flags/output_file.h"

namespace elsewhen::cli {

namespace fs = std::filesystem;

bool is_among(const fs::path& file, const std::vector<fs::path>& files) {
  return std::ranges::any_of(files, [&file](const fs::path& other) {
    std::error_code missing;
    return fs::equivalent(file, other, missing) ||
           fs::weakly_canonical(fs::absolute(file), missing) ==
               fs::weakly_canonical(fs::absolute(other), missing);
  });
}

Exports::Exports(const Arguments& arguments, std::vector<fs::path> taken, const Shard& task,
                 bool resumes) {
  const auto checked = [&](const Flag& flag) {
    fs::path path = shard_path(arguments.text(flag.name), task);
    const auto refusal = [&](std::string_view why, std::string advice) {
      return usage_error(fmt::format("{} names '{}', which {}", flag.name, path.string(), why),
                         std::move(advice));
    };
    if (is_among(path, taken)) {
      throw refusal("this command uses for something else", "Choose another name.");
    }
    std::error_code missing;
    if (fs::is_directory(path, missing) ||
        !fs::is_directory(fs::absolute(path).parent_path(), missing)) {
      throw refusal("is a folder, or lies in none that exists", "Give the name of a file.");
    }
    const bool is_outdated =
        resumes && fs::is_regular_file(path, missing) && is_balance_export(read_bytes(path));
    if (fs::is_regular_file(path, missing) && !is_outdated && !arguments.has("--force")) {
      throw refusal("exists already", "Choose another name, or replace it with --force.");
    }
    taken.push_back(path);
    return path;
  };
  if (arguments.has(csv_flag.name)) {
    csv_ = checked(csv_flag);
  }
  if (arguments.has(html_flag.name)) {
    html_ = checked(html_flag);
  }
}

void Exports::write(const ResultsFile& results, const BalanceReport& report) const {
  if (!csv_.empty()) {
    write_file(csv_, results_as_csv(results));
  }
  if (!html_.empty()) {
    write_file(html_, report_as_html(report));
  }
}

Exit report_results(const ResultsFile& results, const Exports& exports, Console& console,
                    bool stopped) {
  const BalanceReport report = report_on(results);
  exports.write(results, report);
  print_balance(report, stopped, console);
  if (stopped) {
    console.tell("Stopped. The same command goes on from here.");
    return Exit::stopped;
  }
  return report.failures.empty() ? Exit::done : Exit::no;
}

}  // namespace elsewhen::cli
