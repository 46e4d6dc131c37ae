#include "bot_name.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/value_text.h"

namespace elsewhen {

BotName::BotName(const std::string& name) : name_(name), kind_(name.substr(0, name.find(':'))) {
  for (std::size_t colon = kind_.size(); colon < name.size();) {
    const std::size_t end = std::min(name.find(':', colon + 1), name.size());
    const std::string part = name.substr(colon + 1, end - colon - 1);
    const std::size_t equals = part.find('=');
    const bool is_bare = equals == std::string::npos;
    const std::string setting = is_bare ? kind_ : part.substr(0, equals);
    if (!settings_.emplace(setting, is_bare ? part : part.substr(equals + 1)).second) {
      throw refusal(fmt::format("{} is given twice", setting));
    }
    colon = end;
  }
}

void BotName::allow(const std::vector<std::string>& known) const {
  for (const auto& [setting, text] : settings_) {
    if (std::ranges::find(known, setting) == known.end()) {
      throw refusal(fmt::format("there is no setting '{}'", setting == kind_ ? text : setting),
                    known.empty() ? "" : fmt::format("There are {}.", listing(known)));
    }
  }
}

std::optional<double> BotName::seconds() const {
  const Value value = value_of("time");
  if (value.is_nil()) {
    return std::nullopt;
  }
  if (!value.is_number() || !(value.as_real() > 0)) {
    throw refusal("time must be a number of seconds above 0");
  }
  return value.as_real();
}

std::optional<std::int64_t> BotName::count(const std::string& setting, std::int64_t most,
                                           std::int64_t least) const {
  const Value value = value_of(setting);
  if (value.is_nil() && setting != kind_) {
    return std::nullopt;
  }
  if (!value.is(ValueType::integer) || value.as_integer() < least || value.as_integer() > most) {
    throw refusal(fmt::format("{} must be a whole number from {} to {}", setting, least, most));
  }
  return value.as_integer();
}

Value BotName::value_of(const std::string& setting) const {
  const auto found = settings_.find(setting);
  if (found == settings_.end()) {
    return nil;
  }
  const bool is_numeral = found->second.find_first_not_of("0123456789.") == std::string::npos;
  return is_numeral ? value_from_text(found->second) : Value(found->second);
}

Error BotName::refusal(const std::string& cause, std::string advice) const {
  return {ErrorKind::bad_request,
          fmt::format("in the player '{}', {}", name_, cause),
          {.advice = std::move(advice)}};
}

}  // namespace elsewhen
