#pragma once

#include <map>
#include <optional>

#include "elsewhen/text.h"

#include "instant.h"

namespace elsewhen::net {

/// When a host may leave: not before the end of the match, and not while a guest needs it.
class ClosingTime {
public:
  /// It stays for at least `linger` after the end.
  explicit ClosingTime(Seconds linger) : linger_(linger) {}

  bool has_match_ended() const { return ended_.has_value(); }
  void end_match(Instant now) { ended_ = now; }

  /// It waits a little for a guest who was cut off, who must still learn of the end.
  void expect_back(const EntityId& viewer, Instant now);
  void welcome_back(const EntityId& viewer);
  void note_download(Instant now) { last_download_ = now; }

  bool has_come(bool has_visitors, Instant now) const;

private:
  Seconds linger_;
  std::optional<Instant> ended_;
  /// Those who were cut off, and until when to wait for them.
  std::multimap<EntityId, Instant> expected_;
  Instant last_download_{};
};

}  // namespace elsewhen::net
