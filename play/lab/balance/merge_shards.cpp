#include <map>

#include <fmt/format.h>

#include "elsewhen/balance.h"

namespace elsewhen {
namespace {

namespace fs = std::filesystem;

/// The files that hold each shard, by its number.
using Holders = std::map<std::int64_t, std::vector<std::string>>;

void require_same_study(const ResultsFile& first, const ResultsFile& other) {
  const Study& ours = first.study();
  const Study& theirs = other.study();
  std::vector<std::string> differences = differences_between(ours, theirs);
  if (ours.matches != theirs.matches) {
    differences.push_back(
        fmt::format("the number of matches ({} and {})", ours.matches, theirs.matches));
  }
  if (ours.shard.count != theirs.shard.count) {
    differences.push_back(
        fmt::format("the number of shards ({} and {})", ours.shard.count, theirs.shard.count));
  }
  if (!differences.empty()) {
    throw Error(ErrorKind::bad_input,
                fmt::format("'{}' and '{}' are not of one study: they differ in {}",
                            first.path().string(), other.path().string(), listing(differences)));
  }
}

std::vector<std::string> missing_or_repeated(const Holders& holders, std::int64_t count) {
  std::vector<std::string> faults;
  std::vector<std::string> missing;
  for (std::int64_t number = 1; number <= count; ++number) {
    const auto found = holders.find(number);
    if (found == holders.end()) {
      missing.push_back(fmt::format("{}/{}", number, count));
    } else if (found->second.size() > 1) {
      faults.push_back(
          fmt::format("shard {}/{} is repeated, in {}", number, count, listing(found->second)));
    }
  }
  if (!missing.empty()) {
    faults.push_back(missing.size() == 1 ? fmt::format("shard {} is missing", missing.front())
                                         : fmt::format("shards {} are missing", listing(missing)));
  }
  return faults;
}

/// The study of which they are the shards. Only two are open at a time, as there may be thousands.
Study whole_study(const std::vector<fs::path>& shards) {
  const ResultsFile first(shards.at(0), Access::read);
  Study whole = first.study();
  Holders holders;
  std::vector<std::string> unfinished;
  for (const fs::path& path : shards) {
    const ResultsFile shard(path, Access::read);
    require_same_study(first, shard);
    const auto [number, count] = shard.study().shard;
    holders[number].push_back(fmt::format("'{}'", path.string()));
    const std::int64_t due = matches_due(shard.study());
    if (const std::int64_t held = std::ssize(shard.numbers()); held != due) {
      unfinished.push_back(fmt::format("shard {}/{} is unfinished: '{}' has {} of its {} matches",
                                       number, count, path.string(), held, due));
    }
    if (number == 1) {
      whole = shard.study();
    }
  }
  std::vector<std::string> faults = missing_or_repeated(holders, whole.shard.count);
  faults.insert(faults.end(), unfinished.begin(), unfinished.end());
  if (!faults.empty()) {
    throw Error(
        ErrorKind::bad_input, fmt::format("{}", fmt::join(faults, "; ")),
        {.advice = unfinished.empty() ? "Name each shard once."
                                      : "Finish it with 'elsewhen balance FILE --resume'."});
  }
  whole.shard = {};
  return whole;
}

}  // namespace

void merge_shards(const std::vector<fs::path>& shards, const fs::path& output, bool replace) {
  ResultsFile merged(output, whole_study(shards), replace);
  for (const fs::path& path : shards) {
    ResultsFile(path, Access::read).read_all([&merged](const MatchResult& result) {
      merged.add(result);
    });
  }
  merged.commit();
}

}  // namespace elsewhen
