#include "closing_time.h"

#include <algorithm>

#include "elsewhen/viewpoint.h"

namespace elsewhen::net {
namespace {

using namespace std::chrono_literals;

/// How long those who were cut off are waited for. They try once a second.
constexpr auto time_for_a_player = 10s;
constexpr auto time_for_a_spectator = 3s;
/// For guests who stay on after the end, and download nothing.
constexpr auto time_to_leave = 10s;

}  // namespace

void ClosingTime::expect_back(const EntityId& viewer, Instant now) {
  std::erase_if(expected_, [now](const auto& entry) { return entry.second < now; });
  expected_.emplace(viewer, now + (viewer == spectator ? time_for_a_spectator : time_for_a_player));
}

void ClosingTime::welcome_back(const EntityId& viewer) {
  if (const auto awaited = expected_.find(viewer); awaited != expected_.end()) {
    expected_.erase(awaited);
  }
}

bool ClosingTime::has_come(bool has_visitors, Instant now) const {
  if (!ended_ || now - *ended_ < linger_) {
    return false;
  }
  const bool expects_anyone =
      std::ranges::any_of(expected_, [now](const auto& entry) { return entry.second >= now; });
  if (!has_visitors && !expects_anyone) {
    return true;
  }
  return now - *ended_ > linger_ + time_to_leave && now - last_download_ > time_to_leave;
}

}  // namespace elsewhen::net
