#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/balance.h"
#include "elsewhen/parse_number.h"

#include "schedule.h"

/// Which share of a study is this task's.

namespace elsewhen {
namespace {

using Variables = std::function<std::string(const char*)>;

constexpr std::int64_t most_shards = 1'000'000;

Error unclear_share(std::string_view cause) {
  return {ErrorKind::bad_request, cause, {.advice = "Give each task its share with --shard K/N."}};
}

std::optional<std::int64_t> number_in(const Variables& variable, const char* name) {
  const std::string text = variable(name);
  const std::optional<std::int64_t> number = parse_number<std::int64_t>(text);
  if (!text.empty() && (!number || *number < 0 || *number > most_shards)) {
    throw unclear_share(fmt::format("the variable {} cannot be '{}'", name, text));
  }
  return number;
}

Shard shard_by_rank(const Variables& variable) {
  // A batch script has SLURM_PROCID too, but only the tasks of `srun` are in a step.
  for (const auto& [rank_name, size_name] :
       {std::pair("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
        std::pair("PMI_RANK", "PMI_SIZE"), std::pair("SLURM_PROCID", "SLURM_STEP_NUM_TASKS")}) {
    const std::optional<std::int64_t> rank = number_in(variable, rank_name);
    const std::optional<std::int64_t> size = number_in(variable, size_name);
    if (!rank || !size) {
      continue;
    }
    if (*rank >= *size) {
      throw unclear_share(
          fmt::format("{} is {}, but {} is only {}", rank_name, *rank, size_name, *size));
    }
    return {*rank + 1, *size};
  }
  return {};
}

Shard shard_by_array(const Variables& variable) {
  const std::optional<std::int64_t> id = number_in(variable, "SLURM_ARRAY_TASK_ID");
  if (!id) {
    return {};
  }
  const std::int64_t count = number_in(variable, "SLURM_ARRAY_TASK_COUNT").value_or(0);
  if (count == 0) {
    throw unclear_share("SLURM_ARRAY_TASK_COUNT does not say how many tasks the job array has");
  }
  const std::optional<std::int64_t> first = number_in(variable, "SLURM_ARRAY_TASK_MIN");
  if (!first) {
    return {(*id % count) + 1, count};  // Whichever id is the first, each gets another share.
  }
  const std::int64_t step =
      std::max<std::int64_t>(number_in(variable, "SLURM_ARRAY_TASK_STEP").value_or(1), 1);
  const std::int64_t last = *first + ((count - 1) * step);
  if (number_in(variable, "SLURM_ARRAY_TASK_MAX").value_or(last) != last || *id < *first ||
      *id > last || (*id - *first) % step != 0) {
    throw unclear_share("the ids of this job array are not evenly spaced");
  }
  return {((*id - *first) / step) + 1, count};
}

}  // namespace

std::int64_t matches_due(const Study& study) {
  return lab::Schedule(study).size();
}

Shard read_shard(std::string_view text) {
  const std::size_t slash = std::min(text.find('/'), text.size());
  const Shard shard{
      parse_number<std::int64_t>(text.substr(0, slash)).value_or(0),
      parse_number<std::int64_t>(text.substr(std::min(slash + 1, text.size()))).value_or(0)};
  if (shard.number < 1 || shard.number > shard.count || shard.count > most_shards) {
    throw Error(ErrorKind::bad_request,
                fmt::format("a shard is K/N, with K from 1 to N, and '{}' is not", text),
                {.advice = "The first of four is 1/4, and the last is 4/4."});
  }
  return shard;
}

Shard shard_of_task(const Variables& variable) {
  const Shard job = shard_by_array(variable);
  const Shard rank = shard_by_rank(variable);
  return {((job.number - 1) * rank.count) + rank.number, job.count * rank.count};
}

std::filesystem::path shard_path(const std::filesystem::path& path, const Shard& shard) {
  if (shard.count == 1) {
    return path;
  }
  return path.parent_path() / fmt::format("{}.{}-of-{}{}", path.stem().string(), shard.number,
                                          shard.count, path.extension().string());
}

}  // namespace elsewhen
