#include "elsewhen/rule_shelf.h"

#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/stats.h"

namespace elsewhen {

std::string rules_version(const World& world) {
  return to_label(world.get(world_entity, keys::rules));
}

void RuleShelf::add(std::shared_ptr<const Rulebook> rulebook) {
  const std::string version = rulebook->version();
  loaded_[version] = std::move(rulebook);
}

RuleSource RuleShelf::source(const std::string& version) const {
  std::optional<RuleSource> stored = history_->rules(version);
  if (!stored) {
    throw Error(ErrorKind::damaged, fmt::format("the file lacks version {} of the rules", version));
  }
  return std::move(*stored);
}

bool RuleShelf::can_play(const std::string& version) const {
  return loaded_.contains(version) || host_.native || source(version).native_cards.empty();
}

std::shared_ptr<const Rulebook> RuleShelf::get(const std::string& version) {
  if (!loaded_.contains(version)) {
    add(load_stored_game(source(version), host_));
  }
  return loaded_.at(version);
}

std::shared_ptr<const Rulebook> RuleShelf::of(const World& world) {
  return get(rules_version(world));
}

}  // namespace elsewhen
