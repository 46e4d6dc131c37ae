#include "elsewhen/balance.h"

#include "balance_exports.h"
#include "commands/commands.h"
#include "flags/output_file.h"

namespace elsewhen::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view shards_operand = "SHARD";

Exit merge(const Arguments& arguments, Console& console) {
  if (!arguments.has("--output")) {
    throw usage_error("the results need a file", "Name one with -o FILE.");
  }
  std::vector<fs::path> shards;
  std::vector<fs::path> taken;
  for (const std::string& shard : arguments.all(shards_operand)) {
    shards.emplace_back(shard);
    taken.insert(taken.end(), {shard, output_from(arguments, shard)});
  }
  const Exports exports(arguments, taken);
  merge_shards(shards, taken.back(), arguments.has("--force"));
  return report_results(ResultsFile(taken.back(), Access::read), exports, console);
}

}  // namespace

Command merge_command() {
  return {.name = "merge",
          .summary = "join the shards of a balance run",
          .forms = {"SHARD... -o RESULTS [--csv FILE] [--html FILE]"},
          .details =
              "Gives exactly the results of one run. It refuses shards of other rules or\n"
              "settings, and names any that are missing, repeated or unfinished.",
          .operands = {{shards_operand, Operand::Count::one_or_more}},
          .flags = {output_flag("FILE", "the results file to write"), replace_flag, csv_flag,
                    html_flag},
          .examples = {"four.*-of-8.db -o four.db --html four.html"},
          .perform = merge};
}

}  // namespace elsewhen::cli
