#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/balance.h"
#include "elsewhen/platform/process.h"
#include "elsewhen/players.h"
#include "elsewhen/stat_text.h"

#include "balance_exports.h"
#include "commands/commands.h"
#include "display/wording.h"
#include "flags/game_flags.h"
#include "flags/match_flags.h"
#include "flags/output_file.h"
#include "usage/common_flags.h"

namespace elsewhen::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view source_operand = "GAME, FILE or RESULTS";

StudyRun run_from(const Arguments& arguments, Console& console) {
  return {.threads = threads_from(arguments), .host = host_from(arguments, console)};
}

Exit play(ResultsFile& results, StudyRun run, const Exports& exports, Console& console) {
  const std::int64_t due = matches_due(results.study());
  std::set<std::string> warned;
  run.warn = [&](std::string_view warning) {
    constexpr std::size_t most = 5;
    if (warned.size() < most && warned.emplace(warning).second) {
      console.complain(warning);
    }
  };
  run.progress = [&](std::int64_t saved) {
    console.progress(fmt::format("saved {} of {}", number_text(static_cast<double>(saved)),
                                 count_of(due, "match")));
  };
  run.host.should_stop = console.stop_request();
  const bool is_whole = run_study(results, run);
  const Exit exit = report_results(results, exports, console, !is_whole);
  // mpirun would kill the other tasks. It is left to `merge` to say no.
  return exit == Exit::no && results.study().shard.count > 1 ? Exit::done : exit;
}

void extend(ResultsFile& results, std::int64_t matches) {
  const std::int64_t planned = results.study().matches;
  if (matches < planned) {
    throw usage_error(fmt::format("'{}' is a study of {}, which cannot become fewer",
                                  results.path().string(), count_of(planned, "match")));
  }
  if (matches > planned) {
    results.set_matches(matches);
  }
}

/// A name that means the same in any folder.
std::string lasting_name(const std::string& path) {
  std::error_code missing;
  return fs::exists(path, missing) ? fs::absolute(path).lexically_normal().string() : path;
}

StudyRequest::Rules rules_from(const Arguments& arguments, const std::string& game,
                               const GameHost& host, Console& console) {
  const RuleSource source = game_from(arguments, game, host, console)->source();
  StudyRequest::Rules rules{source.name, source, {lasting_name(game)}};
  if (arguments.has(board_flag.name)) {
    rules.run_arguments.emplace_back(board_flag.name);
    rules.run_arguments.push_back(lasting_name(arguments.text(board_flag.name)));
  }
  for (const Flag& budget : budget_flags) {
    if (arguments.has(budget.name)) {
      rules.run_arguments.emplace_back(budget.name);
      rules.run_arguments.push_back(arguments.text(budget.name));
    }
  }
  return rules;
}

StudyRequest::Sweep sweep_from(const std::string& text) {
  const std::optional<TypedSetting> typed = setting_from_text(text);
  if (!typed) {
    throw usage_error(fmt::format("--sweep takes KEY=A,B,C, not '{}'", text));
  }
  return {typed->name, split_list(typed->value)};
}

StudyRequest request_from(const Arguments& arguments, const GameHost& host, Console& console) {
  StudyRequest request{.settings = settings_from(arguments),
                       .seed = arguments.number("--seed").value_or(1),
                       .turns = arguments.number("--turns", 1)};
  request.matches =
      arguments.number("--matches", 1, StudyRequest::most_matches).value_or(request.matches);
  if (arguments.has("--players")) {
    request.players = split_players(arguments.text("--players"));
  }
  for (const std::string& list : arguments.all("--keep")) {
    std::ranges::move(split_list(list), std::back_inserter(request.keep));
  }
  if (arguments.has("--sweep")) {
    request.sweep = sweep_from(arguments.text("--sweep"));
  }
  const std::string source = arguments.text(source_operand);
  if (looks_like_database(source)) {
    arguments.refuse({board_flag.name}, "to a match that has begun");
    Match match = Match::open(source, Access::read, host);
    const Moment at = moment_from(arguments, match);
    request.position = position_at(match, at);
    const RuleSource rules = match.rules_at(match.find(request.position->moment))->source();
    request.rules.push_back({rules.name, rules});
  } else {
    request.rules.push_back(rules_from(arguments, source, host, console));
    arguments.refuse({"--at"}, "to a game, but to a match file");
  }
  for (const std::string& other : arguments.all("--against")) {
    request.rules.push_back(rules_from(arguments, other, host, console));
    if (request.rules.back().name == request.rules.front().name) {
      request.rules.back().name = other;
    }
  }
  return request;
}

/// The results of an earlier run of the same study. Throws an Error for any other.
ResultsFile earlier_run(const fs::path& file, const Study& study, bool is_asked_for) {
  ResultsFile results(file, Access::write);
  const Study& earlier = results.study();
  std::vector<std::string> differences = differences_between(earlier, study);
  if (earlier.shard != study.shard) {
    differences.push_back(fmt::format("the shard ({}/{} and {}/{})", earlier.shard.number,
                                      earlier.shard.count, study.shard.number, study.shard.count));
  }
  if (!differences.empty()) {
    throw usage_error(fmt::format("'{}' exists already, with a study that differs in {}",
                                  file.string(), listing(differences)),
                      "Choose another name, or replace it with --force.");
  }
  // A job that is run again must get past the shards that had finished.
  const bool is_finished =
      earlier.shard.count == 1 && std::ssize(results.numbers()) == matches_due(earlier);
  if (!is_asked_for && (is_finished || earlier.matches != study.matches)) {
    throw usage_error(fmt::format("'{}' exists already, with this study of {}", file.string(),
                                  count_of(earlier.matches, "match")),
                      "Add to it with --resume and more --matches, or replace it with --force.");
  }
  extend(results, study.matches);
  return results;
}

/// The files that the study is made from, which no output may replace.
std::vector<fs::path> inputs_of(const Arguments& arguments, const Study& study) {
  const std::string source = arguments.text(source_operand);
  std::vector<fs::path> inputs{study.position ? fs::path(source) : find_game(source)};
  std::ranges::transform(arguments.all("--against"), std::back_inserter(inputs), find_game);
  std::ranges::copy(arguments.all(board_flag.name), std::back_inserter(inputs));
  std::ranges::copy_if(study.players, std::back_inserter(inputs), is_script);
  return inputs;
}

Exit start_study(const Arguments& arguments, Console& console) {
  StudyRun run = run_from(arguments, console);
  arguments.refuse({"--open"}, "to anything but a results file");
  const Shard task =
      arguments.has("--shard") ? Shard{} : shard_of_task(platform::environment_variable);
  StudyRequest request = request_from(arguments, run.host, console);
  request.shard = arguments.has("--shard") ? read_shard(arguments.text("--shard")) : task;
  if (!arguments.has("--output")) {
    throw usage_error("the results need a file", "Name one with -o FILE.");
  }
  Study study = plan_study(request, run.host);

  const fs::path file = shard_path(arguments.text("--output"), task);
  std::vector<fs::path> taken = inputs_of(arguments, study);
  if (is_among(file, taken)) {
    throw usage_error(fmt::format("-o names '{}', which is an input", file.string()),
                      "Choose another name.");
  }
  taken.push_back(file);
  const bool resumes = is_results_file(file) && !arguments.has("--force");
  const Exports exports(arguments, taken, task, resumes);
  ResultsFile results = resumes ? earlier_run(file, study, arguments.has("--resume"))
                                : ResultsFile(file, std::move(study), arguments.has("--force"));
  if (resumes) {
    console.tell(fmt::format("Resuming {}, which has {}.", file.string(),
                             count_of(results.numbers().size(), "match")));
  }
  return play(results, std::move(run), exports, console);
}

Exit open_one(const Arguments& arguments, Console& console) {
  arguments.refuse({"--resume", "--matches", "--threads", "--csv", "--html"}, "with --open");
  if (!arguments.has("--output")) {
    throw usage_error("the match needs a file", "Name one with -o FILE.");
  }
  const ResultsFile results(arguments.text(source_operand), Access::read);
  const fs::path file = output_from(arguments, results.path());
  const std::int64_t number = arguments.number("--open", 1).value_or(1);
  const OpenedMatch opened = open_studied_match(results, number, file, arguments.has("--force"),
                                                host_from(arguments, console));
  if (const std::optional<Error>& failure = opened.failure) {
    throw Error(ErrorKind::card_failed, failure->cause(),
                {failure->where(), failure->advice(), failure->kept()});
  }
  console.print(Line(fmt::format("Wrote match {} to {}, up to ", number, file.string()))
                    .add(opened.end, styles::name)
                    .add("."));
  if (!opened.is_faithful) {
    console.tell("It did not end as it had in the study.");
  }
  console.document({{"file", file.string()},
                    {"match", number},
                    {"end", opened.end},
                    {"faithful", opened.is_faithful}});
  return opened.is_faithful ? Exit::done : Exit::no;
}

Exit balance(const Arguments& arguments, Console& console) {
  if (arguments.has("--resume")) {
    arguments.refuse({"--force"}, "with --resume");
  }
  const fs::path source = arguments.text(source_operand);
  if (!is_results_file(source)) {
    return start_study(arguments, console);
  }
  constexpr std::string_view settled = "to a results file, which has its own settings";
  arguments.refuse({"--players", "--seed", "--turns", "--set", board_flag.name, "--at", "--keep",
                    "--sweep", "--against", "--shard"},
                   settled);
  for (const Flag& budget : budget_flags) {
    arguments.refuse({budget.name}, settled);
  }
  if (arguments.has("--open")) {
    return open_one(arguments, console);
  }
  arguments.refuse({"--output"}, "to a results file without --open");
  const Exports exports(arguments, {source}, {}, arguments.has("--resume"));
  if (!arguments.has("--resume")) {
    arguments.refuse({"--matches", "--threads"}, "to a results file without --resume");
    return report_results(ResultsFile(source, Access::read), exports, console);
  }
  StudyRun run = run_from(arguments, console);
  ResultsFile results(source, Access::write);
  extend(results, arguments.number("--matches", 1, StudyRequest::most_matches)
                      .value_or(results.study().matches));
  return play(results, std::move(run), exports, console);
}

}  // namespace

Command balance_command() {
  return {
      .name = "balance",
      .summary = "play many matches, and report who wins and how",
      .forms = {"GAME --matches N -o RESULTS [--players LIST] [--seed S] [--set KEY=VALUE]...",
                "GAME --matches N -o RESULTS [--sweep KEY=A,B,C] [--against OTHER_RULES]",
                "FILE --at MOMENT --matches N -o RESULTS",
                "RESULTS [--csv FILE] [--html FILE] [--resume [--matches N]]",
                "RESULTS --open MATCH -o FILE"},
      .details =
          "Bots and sets rotate through the seats with the same seed. A run that was stopped goes\n"
          "on when the same command is given again. Under mpirun or in a Slurm job array, task K\n"
          "of N plays its share into RESULTS with .K-of-N before the extension: see 'merge'.\n"
          "It exits with 1 if a match failed. For 'sql', the results have the views matches,\n"
          "failures, seats, uses, stats, moves and variants.",
      .operands = {{source_operand}},
      .flags = {output_flag("FILE", "the results file, or the match file of --open"),
                replace_flag,
                {"--matches", "N", "how many to play, of each variant (default: 1000)"},
                {"--players", "LIST", "a bot for each seat, or one for all (default: random)"},
                {"--seed", "S", "from which the matches' seeds follow (default: 1)"},
                {"--turns", "N", "cut a match off after N turns (default: 2000; simulations: 100)"},
                set_flag,
                board_flag,
                at_flag,
                {.name = "--keep",
                 .value = "STATS",
                 .help =
                     "store moves, and stats by turn: ENTITY.KEY, TYPE.KEY, TYPE or just 'moves'",
                 .repeats = true},
                {"--sweep", "KEY=A,B,C", "compare these values of an option with the first"},
                {.name = "--against",
                 .value = "OTHER_RULES",
                 .help = "compare another game or version with this one",
                 .repeats = true},
                csv_flag,
                html_flag,
                {"--resume", "", "go on with the results file, to more --matches if given"},
                {"--open", "MATCH", "write that match of the results as a match file"},
                {"--shard", "K/N", "play only share K of N, from 1, into just the file of -o"},
                {"--threads", "N", "how many matches to play at once (default: one a core)"}},
      .runs_cards = true,
      .examples = {"connect-four --matches 2000 -o four.db --html four.html",
                   "elements --matches 480 -o size.db --sweep size=8,7,9",
                   "four.db --open 17 -o match-17.db"},
      .perform = balance};
}

}  // namespace elsewhen::cli
