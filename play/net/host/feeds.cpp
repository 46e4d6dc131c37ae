#include "feeds.h"

#include <algorithm>
#include <utility>

#include "elsewhen/draft.h"
#include "elsewhen/platform/files.h"
#include "elsewhen/saved_board.h"
#include "elsewhen/saved_map.h"
#include "elsewhen/text_file.h"
#include "elsewhen/viewpoint.h"

namespace elsewhen::net {

Feeds::Feeds(HostedMatch& match, const std::filesystem::path& file)
    : match_(&match), file_(std::filesystem::absolute(file)) {}

Feeds::Feed& Feeds::up_to_date(const EntityId& viewer) {
  Feed& feed = feeds_.try_emplace(viewer, match_->match(), viewer).first->second;
  if (const Moment tip = match_->tip(); std::exchange(feed.fed_to, tip) != tip) {
    for (SeenMove& move : feed.onlooker.catch_up()) {
      feed.effects.push_back(message_of(Effects{feed.effects.size() + 1, std::move(move)}));
    }
    feed.state.reset();
  }
  return feed;
}

const std::vector<Wire::Message>& Feeds::effects(const EntityId& viewer) {
  return up_to_date(viewer).effects;
}

Wire::Message Feeds::state(const EntityId& viewer) {
  Feed& feed = up_to_date(viewer);
  if (!feed.state) {
    feed.state = message_of(State{world_as(match_->match(), match_->tip(), viewer)});
  }
  return feed.state;
}

Wire::Message Feeds::rules(const std::string& version) {
  if (const auto known = rules_.find(version); known != rules_.end()) {
    return known->second;
  }
  std::optional<RuleSource> source = match_->match().history().rules(version);
  if (!source) {
    return nullptr;
  }
  // Only the set-up reads these two, and they hold what a facade may hide.
  if (Draft(match_->match(), match_->tip(), {}).referee().has_facades()) {
    source->files.erase(std::string(board_file));
    source->files.erase(std::string(map_file));
  }
  return rules_[version] = message_of(Rules{std::move(*source)});
}

FilePart Feeds::file_part(std::size_t from) {
  constexpr std::size_t bytes_in_a_part = std::size_t{256} << 10U;
  if (whole_file_.empty()) {
    const platform::ScratchFolder scratch;
    copy_match_file(file_, scratch.path() / "whole.db");
    whole_file_ = read_bytes(scratch.path() / "whole.db");
    hash_of_file_ = hash_text(whole_file_);
  }
  from = std::min(from, whole_file_.size());
  return {from, whole_file_.size(), hash_of_file_, whole_file_.substr(from, bytes_in_a_part)};
}

}  // namespace elsewhen::net
