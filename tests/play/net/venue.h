#pragma once

#include <atomic>
#include <future>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "elsewhen/guest.h"
#include "elsewhen/host.h"

#include "support/files.h"
#include "support/sockets.h"

namespace elsewhen::test {

/// A real host on a thread of its own, with a real file and real sockets.
class Venue : public testing::Test {
protected:
  using Guest = std::unique_ptr<net::Guest>;

  ~Venue() override;

  void set_up(const std::shared_ptr<const Rulebook>& game, const Settings& options = {}) const;
  /// Hosts `file`, on a free port or on the one that it had.
  void open(net::HostSettings settings = {});
  /// Both of those, for a game in Lua text.
  void host(const std::string& script, const net::HostSettings& settings = {});
  void stop();
  /// Whether the match had finished, once the host has left by itself.
  bool wait_for_host() { return serving_.get(); }

  /// Without a player it is the spectators'.
  std::string invite(const std::string& player = "") const;
  static Guest join_by(const std::string& invite, const std::string& name = "");
  Guest join(const std::string& player = "", const std::string& name = "") const;

  static void wait_until(net::Guest& guest, const std::function<bool()>& condition);
  /// Waits until it is the guest's move, and makes one that must be accepted.
  static void move(net::Guest& guest, const std::string& notation);
  static void wait_for_end(net::Guest& guest);

  /// The decisions in the file.
  std::vector<std::string> decisions() const;
  std::vector<std::string> flaws() const;
  std::string told() const;

  static constexpr std::int64_t seed = 4'815'162'342'108'153;
  ScratchFolder folder;
  std::filesystem::path file = folder / "match.db";
  net::Invitations invitations;

private:
  std::atomic<bool> is_stopped_ = false;
  mutable std::mutex mutex_;
  std::string told_;
  std::future<bool> serving_;
};

}  // namespace elsewhen::test
