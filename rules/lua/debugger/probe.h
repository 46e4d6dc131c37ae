#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "elsewhen/debugger.h"
#include "elsewhen/tracer.h"

#include "lua/binding/binding.h"

namespace elsewhen {

/// A Debugger's end in one interpreter: it decides where to pause, and tells what is there.
class Probe final : public Tracer {
public:
  /// Names the call of a card or a bot for the stack, for as long as it lives. All that it is given
  /// must outlive it.
  class NamedCall {
  public:
    NamedCall(Probe& probe, const std::string& title, const EntityId& subject);
    NamedCall(const NamedCall&) = delete;
    NamedCall& operator=(const NamedCall&) = delete;
    ~NamedCall() { probe_->call_ = outer_; }

  private:
    friend class Probe;

    std::string in_words() const;

    Probe* probe_;
    const NamedCall* outer_;
    const std::string* title_;
    const EntityId* subject_;
    const void* caller_;  ///< The frame that it was called from, if any.
  };

  /// Lets the debugger pause the binding's scripts from now on. It does nothing if that is null.
  static void attach(Binding& binding, const std::shared_ptr<Debugger>& debugger, ScriptKind kind);
  /// Null unless one has been attached. A binding is given no other tracer.
  static Probe* of(const Binding& binding) { return static_cast<Probe*>(binding.tracer()); }

  Probe(Binding& binding, std::shared_ptr<Debugger> debugger, ScriptKind kind);

  bool is_watching() const override;
  void on_call(bool is_tail_call) override;
  Verdict on_line(std::string_view path, int line) override;
  Verdict on_failure(const Error& failure) override;

private:
  /// A step over or out.
  struct Stride {
    std::uint64_t number = 0;  ///< The debugger's for it.
    int depth = 0;             ///< It ends at the next line with at most this many frames.
    bool has_arrived = false;  ///< Or at any line, as the next card has begun.
  };

  bool is_striding() const;
  bool has_breakpoint(std::string_view path, int line);
  std::set<int> find_breakpoints(const std::string& path) const;
  /// Adds the frames to the pause, and returns their levels.
  std::vector<int> read_stack(Pause& pause) const;
  Verdict pause(Pause::Reason reason, const std::string& failure = "");

  Binding* binding_;
  lua_State* lua_;
  std::shared_ptr<Debugger> debugger_;
  ScriptKind kind_;
  const NamedCall* call_ = nullptr;
  Stride stride_;
  /// By script, as of that revision of the debugger's.
  std::map<std::string, std::set<int>, std::less<>> breakpoints_;
  std::uint64_t revision_ = 0;
  /// The place of a failure that has been paused at, and that may be on its way through the cards
  /// further out.
  std::optional<std::string> failed_at_;
};

}  // namespace elsewhen
