#include <fmt/core.h>

#include "elsewhen/salvage.h"
#include "elsewhen/verify.h"

#include "commands/commands.h"
#include "display/json_shapes.h"
#include "display/wording.h"
#include "flags/match_flags.h"

namespace elsewhen::cli {
namespace {

/// With its turn and tick spelt out: in a damaged file, the records cannot say where a turn ends.
std::string flaw_moment(const Match& match, const Moment& moment) {
  return fmt::format("{}@{}.{}", match.history().branch(moment.branch).label.name,
                     moment.turn.number, moment.tick.number);
}

/// A flaw as it is reported, which needs the file no more.
struct ReportedFlaw {
  std::string what;
  std::string where{};
  Json at{};
};

ReportedFlaw reported(const Match& match, const Flaw& flaw) {
  if (!flaw.moment) {
    return {flaw.what};
  }
  try {
    const Moment& moment = *flaw.moment;
    const std::string name = flaw_moment(match, moment);
    return {flaw.what, name, moment_json(name, match.history().branch(moment.branch), moment)};
  } catch (const Error&) {
    return {flaw.what};  // The flaw is on a branch that the file has lost.
  }
}

void print_verdict(const Verification& report, const std::vector<ReportedFlaw>& flaws,
                   Console& console) {
  for (const ReportedFlaw& flaw : flaws) {
    console.print(
        Line(flaw.where, styles::name).add(flaw.where.empty() ? "" : ": ").add(flaw.what));
  }
  const std::string checked =
      fmt::format("{}, {} and {}", count_of(report.branches, "branch"),
                  count_of(report.moves, "move"), count_of(report.changes, "change"));
  if (!flaws.empty()) {
    console.print(Line("Failed", styles::bad)
                      .add(fmt::format(": the file has {}.", count_of(flaws.size(), "flaw"))));
    console.print(recovery_advice);
  } else if (report.stopped) {
    console.print(fmt::format("Stopped after {}, with no flaw so far.", checked));
  } else if (report.unplayed_branches > 0) {
    console.print(Line("OK", styles::good)
                      .add(fmt::format(": the records, hashes and indexes of {} agree.", checked)));
    console.print(fmt::format("{} could not be played again, for want of cards written in C++.",
                              count_of(report.unplayed_branches, "branch")));
  } else {
    console.print(Line("OK", styles::good).add(fmt::format(": played {} again.", checked)));
    console.print(
        "Every record and hash came out the same, and the file's indexes agree with them.");
  }
}

Exit verify_file(const Arguments& arguments, Console& console) {
  Verification report;
  std::vector<ReportedFlaw> flaws;
  try {
    Match match = open_match(arguments, console, Access::read);
    const auto progress = [&](const Moment& reached) {
      console.progress("verifying " + match.name(reached));
    };
    report = verify(match, {progress, console.stop_request()});
    for (const Flaw& flaw : report.flaws) {
      flaws.push_back(reported(match, flaw));
    }
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::damaged) {
      throw;
    }
    flaws.push_back({error.what()});
  }

  print_verdict(report, flaws, console);
  const auto flaw_json = [](const ReportedFlaw& flaw) {
    return Json::object({{"at", flaw.at}, {"message", flaw.what}});
  };
  console.document({{"ok", flaws.empty() && !report.stopped},
                    {"flaws", Json::array(flaws, flaw_json)},
                    {"branches", report.branches},
                    {"unplayed_branches", report.unplayed_branches},
                    {"moves", report.moves},
                    {"changes", report.changes},
                    {"stopped", report.stopped}});
  if (!flaws.empty()) {
    return Exit::no;
  }
  return report.stopped ? Exit::stopped : Exit::done;
}

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .summary = "check a file's records by playing every branch again",
          .forms = {"FILE"},
          .details =
              "Compares every change, effect, move and hash with what the stored rules give, and\n"
              "checks the file's indexes. It names the first moment that differs on each branch,\n"
              "and then exits with 1. It writes nothing.",
          .operands = {{"FILE"}},
          .runs_cards = true,
          .examples = {"match.db"},
          .perform = verify_file};
}

}  // namespace elsewhen::cli
