#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/error.h"
#include "elsewhen/value.h"

namespace elsewhen {

/// A name such as `mcts:time=0.5:threads=2`: a kind of bot, and settings. A bare value, as in
/// `level:3`, is the setting that has the kind's own name.
///
/// Each call throws an Error that quotes the whole name for a setting that is amiss.
class BotName {
public:
  explicit BotName(const std::string& name);

  const std::string& kind() const { return kind_; }

  /// Throws if it has any other setting.
  void allow(const std::vector<std::string>& known) const;
  /// The setting `time`.
  std::optional<double> seconds() const;
  /// None if the setting is not given. The kind's own must be.
  std::optional<std::int64_t> count(const std::string& setting, std::int64_t most,
                                    std::int64_t least = 1) const;

private:
  Value value_of(const std::string& setting) const;
  Error refusal(const std::string& cause, std::string advice = "") const;

  std::string name_;
  std::string kind_;
  std::map<std::string, std::string> settings_;
};

}  // namespace elsewhen
