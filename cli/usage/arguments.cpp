#include "arguments.h"

#include <charconv>
#include <utility>

#include <fmt/core.h>

namespace elsewhen::cli {

void Arguments::add(std::string_view name, std::string value) {
  given_[std::string(name)].push_back(std::move(value));
}

std::vector<std::string> Arguments::all(std::string_view name) const {
  const auto found = given_.find(name);
  return found == given_.end() ? std::vector<std::string>{} : found->second;
}

std::string Arguments::text(std::string_view name, std::string_view otherwise) const {
  return has(name) ? all(name).front() : std::string(otherwise);
}

std::optional<std::int64_t> Arguments::number(std::string_view name, std::int64_t least,
                                              std::int64_t most) const {
  if (!has(name)) {
    return std::nullopt;
  }
  const std::string digits = text(name);
  const char* const end = std::to_address(digits.end());
  std::int64_t number = 0;
  const auto [stop, problem] = std::from_chars(digits.data(), end, number);
  if (stop == end && problem == std::errc() && number >= least && number <= most) {
    return number;
  }
  std::string bounds;
  if (most != highest || problem == std::errc::result_out_of_range) {
    bounds = fmt::format(" from {} to {}", least, most);
  } else if (least != lowest) {
    bounds = fmt::format(" of {} or more", least);
  }
  throw usage_error(fmt::format("{} takes a whole number{}, not '{}'", name, bounds, digits));
}

std::optional<std::int64_t> Arguments::seconds(std::string_view name, std::int64_t least) const {
  constexpr std::int64_t a_year = std::int64_t{365} * 24 * 60 * 60;
  return number(name, least, a_year);
}

void Arguments::refuse(std::initializer_list<std::string_view> names,
                       std::string_view circumstance) const {
  for (const std::string_view name : names) {
    if (has(name)) {
      throw usage_error(fmt::format("{} does not apply {}", name, circumstance));
    }
  }
}

Error usage_error(std::string_view cause, std::string advice) {
  return {ErrorKind::bad_request, cause, {.advice = std::move(advice)}};
}

}  // namespace elsewhen::cli
