#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/referee.h"

#include "firing/firing.h"

/// A stat's effective value.

namespace elsewhen {
namespace {

/// Keeps a stat among those that are being worked out, for its lifetime.
class PendingStat {
public:
  PendingStat(std::vector<StatName>& stats, const StatName& stat) : stats_(&stats) {
    constexpr std::size_t deepest = 32;
    const auto earlier = std::ranges::find(stats, stat);
    if (earlier != stats.end() || stats.size() == deepest) {
      std::string chain;
      for (auto link = earlier != stats.end() ? earlier : stats.begin(); link != stats.end();
           ++link) {
        chain += fmt::format("{}.{} needs ", link->entity.view(), link->key.view());
      }
      throw Error(ErrorKind::card_failed,
                  fmt::format("modifiers ask for effective values without end: {}{}.{}", chain,
                              stat.entity.view(), stat.key.view()),
                  {.advice = "Let one of them read the stored stat."});
    }
    stats.push_back(stat);
  }
  PendingStat(const PendingStat&) = delete;
  PendingStat& operator=(const PendingStat&) = delete;
  ~PendingStat() { stats_->pop_back(); }

private:
  std::vector<StatName>* stats_;
};

}  // namespace

EffectiveValue Referee::effective(const EntityId& entity, const Key& key) {
  EffectiveValue effective{world().get(entity, key)};
  const std::shared_ptr<const Agenda> rules = agenda();
  std::optional<PendingStat> pending;
  for (const Rule* rule : rules->woken_by(events::modifier)) {
    if (rule->modifier == nullptr || rule->modifier->stat != key) {
      continue;
    }
    if (rule->flaw) {
      throw Error(*rule->flaw);
    }
    if (!pending) {
      pending.emplace(modifying_, StatName{entity, key});
    }
    for (const EntityId& source : rule->on.subjects(world())) {
      if (!Firing::is_triggered(*this, *rule, source, entity) ||
          Firing::failing_prereq(*this, rule->prereqs, source, entity) != nullptr) {
        continue;
      }
      const std::array arguments{Stat{key, effective.value}};
      Value after = Firing::consult(*this, rule->modifier->card, source, entity, arguments);
      if (!after.is_nil() && after != effective.value) {
        effective.modifications.push_back({rule->name, source, effective.value, after});
        effective.value = std::move(after);
      }
    }
  }
  return effective;
}

}  // namespace elsewhen
