#pragma once

#include <atomic>
#include <cstdint>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "elsewhen/match_copy.h"

#include "ide/visit.h"

namespace elsewhen::ide {

/// A guest, their copy of the match, and the host if that is this program's. It is made in a job
/// and then handed to a Visit. One thread at a time uses it, but for the calls that say otherwise.
class Admission {
public:
  /// A move on its way to the host.
  struct Order {
    std::int64_t number = 0;  ///< Of the status that it answers.
    std::string notation;
  };

  Admission() = default;
  Admission(const Admission&) = delete;
  Admission& operator=(const Admission&) = delete;
  ~Admission() { stop(); }

  /// Starts to serve the file on a thread of its own. join() must follow.
  void host(const std::filesystem::path& file, const net::HostSettings& settings);
  /// Returns once the copy has the match so far. `should_stop` is asked only until then.
  void join(const net::Invite& invite, const std::string& name,
            const std::optional<std::filesystem::path>& own_game,
            const std::function<bool()>& should_stop);

  const std::optional<net::Invitations>& invitations() const { return invitations_; }
  net::Guest& guest() { return guest_.value(); }
  net::MatchCopy& copy() { return copy_.value(); }
  const std::filesystem::path& copy_file() const { return copy_.value().file(); }

  /// Once the match has finished: sees that all of it is in a file and in the library, and leaves.
  /// A host of its own first waits for its other guests. Afterwards the copy's file is still there,
  /// but guest() and copy() must not be used.
  std::filesystem::path fetch_whole_match();
  /// Throws what the host failed with, if it is this program's and has.
  void check_host();

  // Any thread may call these.

  void stop() { is_stopped_ = true; }
  void order(Order move);
  std::optional<Order> take_order();
  /// Lines for the user, since the last call.
  std::vector<std::string> take_lines();

private:
  void tell(std::string_view line);
  void keep_in_library(Match& match, const std::filesystem::path& file);

  std::atomic<bool> is_stopped_ = false;
  std::function<bool()> gives_up_joining_;
  std::mutex mutex_;
  std::optional<Order> order_;
  std::vector<std::string> lines_;
  std::filesystem::path hosted_file_;
  std::optional<net::Invitations> invitations_;
  std::future<bool> hosting_;
  std::optional<net::Guest> guest_;
  std::optional<net::MatchCopy> copy_;
};

}  // namespace elsewhen::ide
