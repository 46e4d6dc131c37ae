#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "elsewhen/balance.h"
#include "elsewhen/branch_names.h"
#include "elsewhen/interruption.h"

#include "playout.h"

/// What is made from results files: the whole from its shards, and one match in full.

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

/// Makes the moves that were kept, and leaves any after them to the bots.
Chooser repeating(const std::vector<MatchResult::Move>& moves, std::function<Chooser()> seat_bots) {
  return [&moves, seat_bots = std::move(seat_bots), bots = Chooser(),
          next = std::size_t{0}](Referee& referee) mutable {
    if (next < moves.size()) {
      if (const Verdict kept = referee.judge(moves[next++].notation); kept.decision) {
        return kept.decision;
      }
    }
    if (!bots) {
      bots = seat_bots();
    }
    return bots(referee);
  };
}

/// Commands and the IDE start at `main`, though a position may have lain on another branch.
void make_main(Match& match, BranchId branch) {
  const std::optional<BranchId> main = match.history().find_branch("main");
  if (main == branch) {
    return;
  }
  if (main) {
    match.relabel(*main, {free_branch_name(match.history(), "before")});
  }
  match.relabel(branch, {"main"});
}

std::string for_a_shell(std::string_view word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@%";
  if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) {
    return std::string(word);
  }
  std::string quoted = "'";
  for (const char byte : word) {
    quoted += byte == '\'' ? std::string(R"('\'')") : std::string(1, byte);
  }
  return quoted + "'";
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

OpenedMatch open_studied_match(const ResultsFile& results, std::int64_t number,
                               const fs::path& file, bool replace, const GameHost& host) {
  const Study& study = results.study();
  const std::optional<MatchResult> result = results.find(number);
  if (!result) {
    throw Error(ErrorKind::bad_request, fmt::format("there is no match {}", number),
                {.where = results.path().string(),
                 .advice = "The views matches and failures list those that there are."});
  }
  Seating seating{.host = host, .threads = 1};
  seating.host.budgets = study.budgets;
  const auto position =
      study.position ? std::make_unique<lab::PositionFile>(*study.position) : nullptr;
  lab::Table table(study, position.get(), seating);
  const lab::Fixture fixture = lab::Schedule(study).fixture(number);

  Match match = Match::create(file, replace, seating.host);
  const Moment start = table.begin(match, fixture);
  OpenedMatch opened;
  try {
    const Chooser players = repeating(result->moves, [&] { return table.players(fixture); });
    const Outcome outcome = match.run(
        start, {.turns = study.turns, .players = players, .watch = {{}, host.should_stop}});
    if (outcome.stopped) {
      throw Error(ErrorKind::stopped, "the match was stopped before its end");
    }
  } catch (const Error& error) {
    if (is_interruption(error)) {
      throw;
    }
    opened.failure = error;
  }
  make_main(match, start.branch);
  const Moment end = match.history().branch(start.branch).tip_moment();
  opened.end = match.name(end);
  opened.is_faithful = result->ending == Ending::failed
                           ? opened.failure.has_value()
                           : match.world_at(end).hash() == result->hash;
  return opened;
}

std::string command_to_open(const fs::path& results, std::int64_t number) {
  const std::string path = results.string();
  return fmt::format("elsewhen balance {} --open {} -o match-{}.db",
                     for_a_shell(path.starts_with('-') ? "./" + path : path), number, number);
}

std::string command_to_reproduce(const ResultsFile& results, std::int64_t number) {
  const Study& study = results.study();
  const lab::Fixture fixture = lab::Schedule(study).fixture(number);
  const Variant& variant = study.variants[fixture.variant];
  const auto thinks_by_the_clock = [](const std::string& bot) {
    return bot.find(":time=") != std::string::npos;
  };
  if (variant.run_arguments.empty() || std::ranges::any_of(study.players, thinks_by_the_clock)) {
    return command_to_open(results.path(), number);
  }
  std::vector<std::string> words = variant.run_arguments;
  words.insert(words.begin() + 1, {"-o", fmt::format("failed-{}.db", fixture.seed), "--force",
                                   "--seed", std::to_string(fixture.seed)});
  for (const auto& [option, set] : fixture.sets) {
    words.insert(words.end(), {"--set", fmt::format("{}={}", option, to_label(set))});
  }
  if (!fixture.players.empty()) {
    words.insert(words.end(), {"--players", fmt::format("{}", fmt::join(fixture.players, ","))});
  }
  words.insert(words.end(), {"--turns", std::to_string(study.turns)});
  std::ranges::transform(words, words.begin(), for_a_shell);
  return fmt::format("elsewhen run {}", fmt::join(words, " "));
}

}  // namespace elsewhen
