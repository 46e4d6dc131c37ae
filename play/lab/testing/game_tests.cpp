#include "elsewhen/game_tests.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/file_inside.h"
#include "elsewhen/look.h"
#include "elsewhen/playthrough.h"
#include "elsewhen/spelling.h"
#include "elsewhen/text_file.h"

#include "line_diff.h"

namespace elsewhen {
namespace {

namespace fs = std::filesystem;

/// The paths from the game's folder, sorted. Hidden files, such as editors leave, are not tests.
std::vector<std::string> test_files(const fs::path& folder, std::string_view extension) {
  std::vector<std::string> paths;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "tests", missing)) {
    const std::string name = entry.path().filename().string();
    if (folded(name).ends_with(extension) && !name.starts_with('.') &&
        entry.is_regular_file(missing)) {
      paths.push_back("tests/" + name);
    }
  }
  std::ranges::sort(paths);
  return paths;
}

bool contains(std::string_view text, std::string_view part) {
  return folded(text).find(folded(part)) != std::string::npos;
}

TestResult test_playthrough(const Rulebook& game, const fs::path& folder, const std::string& path) {
  const std::string recorded = read_text(require_file_inside(folder, path));
  Replayed replayed = replay_playthrough(game, path, recorded);
  LineDiff diff = first_differences(recorded, replayed.text);
  TestResult result{.name = fs::path(path).stem().string(), .file = path};
  if (replayed.obstacle) {
    result.failure = {replayed.obstacle->where(), replayed.obstacle->cause()};
  } else if (!diff.lines.empty()) {
    result.failure = {fmt::format("{}:{}", path, diff.first_line), "the match goes otherwise now"};
    result.new_text = std::move(replayed.text);
  }
  result.diff = std::move(diff.lines);
  return result;
}

void run_tests(const std::shared_ptr<const Rulebook>& game, const GameTests& request,
               TestReport& report) {
  const auto add = [&](TestResult result) {
    report.results.push_back(std::move(result));
    if (request.progress) {
      request.progress(report.results.back());
    }
    if (request.host.should_stop && request.host.should_stop()) {
      throw Error(ErrorKind::stopped, "the tests were stopped");
    }
  };
  const Narrator narrator = Look(game->look()).narrator();
  std::vector<std::pair<std::string, ScenarioFile>> files;
  for (const std::string& path : test_files(report.folder, ".lua")) {
    files.emplace_back(path, ScenarioFile(game, report.folder, path, request.host, narrator));
  }
  for (auto& [path, file] : files) {
    for (std::size_t index = 0; index < file.scenarios().size(); ++index) {
      const std::string& name = file.scenarios()[index].name;
      if (contains(name, request.filter) || contains(path, request.filter)) {
        add({name, path, file.run(index)});
      }
    }
  }
  for (const std::string& path : test_files(report.folder, ".txt")) {
    if (contains(path, request.filter)) {
      add(test_playthrough(*game, report.folder, path));
    }
  }
}

/// With its later lines under the first.
std::string labelled(std::string_view label, std::string_view text) {
  std::string lines = fmt::format("\n{}", label);
  for (const char character : text) {
    lines += character;
    lines.append(character == '\n' ? label.size() : 0, ' ');
  }
  return lines;
}

}  // namespace

TestReport test_game(const fs::path& game, const GameTests& request) {
  TestReport report{fs::canonical(find_game(game)).parent_path()};
  try {
    run_tests(load_game(game, request.host), request, report);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::stopped) {
      throw;
    }
    report.stopped = true;
  }
  if (report.results.empty() && !report.stopped) {
    throw Error(ErrorKind::bad_request,
                request.filter.empty()
                    ? "there are no scenarios or playthroughs"
                    : fmt::format("no test has '{}' in its name or file", request.filter),
                {(report.folder / "tests").string(),
                 request.filter.empty() ? "Write scenarios in a .lua file there." : ""});
  }
  return report;
}

std::string describe_failure(const TestResult& result) {
  if (!result.failure) {
    return "";
  }
  const TestFailure& failure = *result.failure;
  std::string text = fmt::format("{}: {}", failure.where, failure.message);
  if (!failure.expected.empty()) {
    text += labelled("  expected: ", failure.expected) + labelled("  actual:   ", failure.actual);
  }
  if (!failure.origin.empty()) {
    text += labelled("  in ", failure.origin);
  }
  for (const std::string& line : result.diff) {
    text += labelled("  ", line);
  }
  return text;
}

}  // namespace elsewhen
