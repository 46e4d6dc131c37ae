#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "elsewhen/moment.h"

namespace elsewhen {

/// The lines of one file at which scripts pause.
struct Breakpoints {
  std::set<int> lines;
  /// The text that they are lines of. In another version of the file they move with their code.
  /// Without it, they are the same lines of every version.
  std::string text{};

  /// Where they lie in that version.
  std::set<int> lines_in(std::string_view version) const;
};

/// A game's top level runs while it loads, which no debugger follows. A bot's is followed.
enum class ScriptKind : std::uint8_t { game, bot };

/// Where breakpoints on those lines pause: each at the first line from there on with code to
/// follow. One that has no such line is left out. In a text that is not Lua, they stay where they
/// are.
std::set<int> lines_that_pause(std::string_view text, const std::set<int>& lines, ScriptKind kind);

/// One Lua function that a paused script is in.
struct StackFrame {
  std::string function;  ///< Empty if it is the card's own.
  std::string card;      ///< That it runs for, such as `action 'take' on first`. May be empty.
  std::string file;
  int line = 0;
  std::shared_ptr<const std::string> text;  ///< Of the file as it runs. Never null.
};

/// Where a script stands still, and why.
struct Pause {
  enum class Reason : std::uint8_t { breakpoint, step, request, failure };

  std::uint64_t number = 0;  ///< Counts a debugger's pauses, from 1.
  Reason reason = Reason::breakpoint;
  std::string failure{};       ///< Its cause, for Reason::failure.
  std::optional<Turn> turn{};  ///< None if the script has no world.
  /// Innermost first, and never empty. A very deep one is cut short.
  std::vector<StackFrame> stack{};
};

/// A local, an upvalue, or a part of one.
struct Variable {
  enum class Kind : std::uint8_t { other, number, text, entity };

  std::string name;
  std::string value;  ///< As one short line.
  Kind kind = Kind::other;
  bool has_parts = false;
  bool is_upvalue = false;
};

/// A stretch of the variables of a frame, or of the parts of one.
struct Variables {
  std::vector<Variable> page{};
  std::size_t total = 0;
};

/// Pauses the scripts that are loaded with it as GameHost::debugger. A pause blocks the script's
/// thread, spends none of its budgets, and changes nothing of what it does. Scripts on several
/// threads may share one; they then pause one at a time. Any thread may call any method.
class Debugger {
public:
  enum class Step : std::uint8_t {
    none,  ///< On to the next breakpoint.
    over,  ///< To the next line of this function; after its last, to its caller or the next card.
    into,  ///< To the next line that any script runs.
    out,   ///< To the next line of the caller, or else to the next card.
  };

  /// Which variables: a frame of the stack, and then for each one to open its index in its list.
  struct Query {
    std::size_t frame = 0;
    std::vector<std::size_t> path{};
    std::size_t first = 0;
    std::size_t most = 500;
  };

  /// While it lives, no card pauses on this thread: for look-ahead that is not really played.
  class Aside {
  public:
    /// The debugger may be null.
    explicit Aside(std::shared_ptr<Debugger> debugger);
    Aside(const Aside&) = delete;
    Aside& operator=(const Aside&) = delete;
    ~Aside();

  private:
    std::shared_ptr<Debugger> debugger_;
  };

  /// `listener` is called on a script's thread once it has paused, and again as it goes on. When
  /// this returns, the one before is not being called. It must not call listen().
  void listen(std::function<void()> listener);

  /// Replaces those of a file, which is named as errors name it. A bot's may have its whole path.
  void set_breakpoints(const std::string& file, Breakpoints breakpoints);
  std::map<std::string, Breakpoints> breakpoints() const;
  /// Whether a script also pauses where it fails, unless its own `pcall` is there to catch that.
  void pause_on_failure(bool pauses) { pauses_on_failure_ = pauses; }
  /// Pauses at the next line that any script runs, now or later. False takes that back.
  void request_pause(bool wanted = true);
  bool is_pause_requested() const { return is_pause_requested_; }

  /// None unless a script is paused.
  std::optional<Pause> pause() const;
  /// Reads without running a script or changing anything. Empty if there is no such thing, or no
  /// pause.
  Variables variables(const Query& query) const;

  /// Lets the paused script go on. If there is none, only Step::into has an effect.
  void resume(Step step = Step::none);
  /// Ends the paused script, and those that wait to pause, with ErrorKind::stopped. So does a yes
  /// from a script's own GameHost::should_stop.
  void stop();
  /// Drops a step that has not come to a line, as the work that it was taken in is over. A bot's
  /// step over or out stays, for a bot's work goes on through the moves that it makes.
  void end_step();

private:
  friend class Probe;

  /// A script's stay in hold().
  struct Hold {
    Pause pause;
    ScriptKind kind = ScriptKind::game;
    std::function<Variables(const Query&)> read;
    std::optional<Step> answer{};  ///< None if it was stopped.
    std::uint64_t step_number = 0;
  };

  /// Blocks until the script may go on.
  void hold(Hold& hold, const std::function<bool()>& should_stop);
  std::uint64_t step_number(ScriptKind kind) const {
    return kind == ScriptKind::bot ? bot_steps_ : card_steps_;
  }
  bool is_aside() const;
  void tell_listener();

  mutable std::mutex mutex_;
  std::condition_variable released_;
  std::map<std::string, Breakpoints> breakpoints_;
  std::multiset<std::thread::id> aside_;
  Hold* held_ = nullptr;
  std::uint64_t pauses_ = 0;
  std::uint64_t stops_ = 0;

  // Scripts read these as they run.
  std::atomic<bool> has_breakpoints_ = false;
  std::atomic<bool> pauses_on_failure_ = false;
  std::atomic<bool> is_pause_requested_ = false;
  std::atomic<bool> is_stepping_into_ = false;
  std::atomic<std::uint64_t> breakpoints_revision_ = 0;
  // A step over or out holds for as long as the count for its kind of script stays as it was.
  std::atomic<std::uint64_t> card_steps_ = 1;
  std::atomic<std::uint64_t> bot_steps_ = 1;

  std::mutex listener_mutex_;
  std::function<void()> listener_;
};

}  // namespace elsewhen
