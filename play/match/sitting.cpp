#include "elsewhen/sitting.h"

#include "elsewhen/stats.h"

namespace elsewhen {

void Sitting::set_up(const std::shared_ptr<const Rulebook>& game, std::int64_t seed,
                     const Value& options) {
  shelf_->add(game);
  Referee(*game, *journal_, witness_).set_up(seed, options);
  resume();
}

Referee& Sitting::referee() {
  const Value& version = journal_->world().get(world_entity, keys::rules);
  if (!referee_ || version != version_) {
    referee_.reset();
    version_ = version;
    rulebook_ = shelf_->of(journal_->world());
    referee_.emplace(*rulebook_, *journal_, witness_, &archive_);
  }
  return *referee_;
}

}  // namespace elsewhen
