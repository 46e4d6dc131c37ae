#include "probe.h"

#include <utility>

#include <fmt/core.h>

#include "elsewhen/stats.h"

#include "lua/binding/script_lines.h"
#include "variables.h"

namespace elsewhen {
namespace {

/// What tells the frame at that level from all others, for as long as it runs. Null if the stack is
/// not so deep.
const void* frame_at(lua_State* lua, int level) {
  lua_Debug frame{};
  return lua_getstack(lua, level, &frame) != 0 ? frame.i_ci : nullptr;
}

bool has_at_most(lua_State* lua, int frames) {
  return frame_at(lua, frames) == nullptr;
}

/// By bisection, as Lua walks the stack to find a level.
int count_frames(lua_State* lua) {
  int least = 0;
  int most = 1;
  while (!has_at_most(lua, most)) {
    least = most + 1;
    most *= 2;
  }
  while (least < most) {
    const int middle = (least + most) / 2;
    if (has_at_most(lua, middle)) {
      most = middle;
    } else {
      least = middle + 1;
    }
  }
  return most;
}

/// Lua knows a function's name only from a plain call, but its first line may have one too.
std::string name_of(const lua_Debug& frame, std::string_view text) {
  if (frame.linedefined == 0) {
    return "the top level";
  }
  for (int line = 1; line < frame.linedefined; ++line) {
    text.remove_prefix(text.find('\n') + 1);
  }
  text = text.substr(0, text.find('\n'));
  constexpr std::string_view keyword = "function ";
  if (const std::size_t start = text.find(keyword); start != std::string_view::npos) {
    text.remove_prefix(start + keyword.size());
    const std::size_t end = text.find_first_of(" (");
    if (end > 0 && end != std::string_view::npos && text[end] == '(') {
      return std::string(text.substr(0, end));
    }
  }
  return frame.name != nullptr ? frame.name
                               : fmt::format("the function of line {}", frame.linedefined);
}

}  // namespace

Probe::NamedCall::NamedCall(Probe& probe, const std::string& title, const EntityId& subject)
    : probe_(&probe),
      outer_(std::exchange(probe.call_, this)),
      title_(&title),
      subject_(&subject),
      caller_(frame_at(probe.lua_, 0)) {
  probe.failed_at_.reset();
}

std::string Probe::NamedCall::in_words() const {
  const std::string_view link = probe_->kind_ == ScriptKind::bot ? "as" : "on";
  return *subject_ == world_entity ? *title_
                                   : fmt::format("{} {} {}", *title_, link, subject_->view());
}

void Probe::attach(Binding& binding, const std::shared_ptr<Debugger>& debugger, ScriptKind kind) {
  if (debugger) {
    binding.trace(std::make_unique<Probe>(binding, debugger, kind));
  }
}

Probe::Probe(Binding& binding, std::shared_ptr<Debugger> debugger, ScriptKind kind)
    : binding_(&binding), lua_(binding.lua()), debugger_(std::move(debugger)), kind_(kind) {}

bool Probe::is_striding() const {
  return stride_.number == debugger_->step_number(kind_);
}

bool Probe::is_watching() const {
  return debugger_->has_breakpoints_ || debugger_->is_pause_requested_ ||
         debugger_->is_stepping_into_ || is_striding();
}

void Probe::on_call(bool is_tail_call) {
  if (!is_striding()) {
    return;
  }
  const void* caller = frame_at(lua_, 1);
  // A call this near the bottom means that the function that was stepped in has ended.
  const bool takes_its_place = has_at_most(lua_, stride_.depth);
  const bool begins_card = call_ != nullptr && call_->caller_ == caller;
  if (!is_tail_call && (caller == nullptr || (begins_card && takes_its_place))) {
    stride_.has_arrived = true;
  } else if (takes_its_place) {
    stride_.depth = count_frames(lua_) - 1;
  }
}

Tracer::Verdict Probe::on_line(std::string_view path, int line) {
  if (debugger_->is_stepping_into_ ||
      (is_striding() && (stride_.has_arrived || has_at_most(lua_, stride_.depth)))) {
    return pause(Pause::Reason::step);
  }
  if (has_breakpoint(path, line)) {
    return pause(Pause::Reason::breakpoint);
  }
  return debugger_->is_pause_requested_ ? pause(Pause::Reason::request) : Verdict::go_on;
}

Tracer::Verdict Probe::on_failure(const Error& failure) {
  if (!debugger_->pauses_on_failure_ || failure.kind() == ErrorKind::stopped ||
      std::exchange(failed_at_, failure.where()) == failure.where()) {
    return Verdict::go_on;
  }
  return pause(Pause::Reason::failure, failure.cause());
}

bool Probe::has_breakpoint(std::string_view path, int line) {
  if (const std::uint64_t now = debugger_->breakpoints_revision_;
      std::exchange(revision_, now) != now) {
    breakpoints_.clear();
  }
  auto known = breakpoints_.find(path);
  if (known == breakpoints_.end()) {
    known = breakpoints_.emplace(path, find_breakpoints(std::string(path))).first;
  }
  return known->second.contains(line);
}

std::set<int> Probe::find_breakpoints(const std::string& path) const {
  const std::shared_ptr<const std::string> text = binding_->sandbox().text_of(path);
  std::set<int> lines;
  for (const auto& [file, breakpoints] : debugger_->breakpoints()) {
    if (file == path ||
        (kind_ == ScriptKind::bot && file.starts_with('/') && file.ends_with('/' + path))) {
      lines.merge(breakpoints.lines_in(*text));
    }
  }
  return lines.empty() ? lines : lines_that_pause(*text, lines, kind_);
}

std::vector<int> Probe::read_stack(Pause& pause) const {
  constexpr int most_levels = 200;
  std::vector<int> levels;
  const NamedCall* call = call_;
  lua_Debug frame{};
  for (int level = 0; level < most_levels && lua_getstack(lua_, level, &frame) != 0; ++level) {
    while (call != nullptr && call->caller_ == frame.i_ci) {
      call = call->outer_;
    }
    lua_getinfo(lua_, "Slnt", &frame);
    if (frame.currentline <= 0) {
      continue;
    }
    StackFrame& shown = pause.stack.emplace_back();
    shown.file = script_path(frame);
    shown.line = frame.currentline;
    shown.text = binding_->sandbox().text_of(shown.file);
    if (call != nullptr) {
      shown.card = call->in_words();
    }
    if (call == nullptr || frame.istailcall != 0 || call->caller_ != frame_at(lua_, level + 1)) {
      shown.function = name_of(frame, *shown.text);
    }
    levels.push_back(level);
  }
  return levels;
}

Tracer::Verdict Probe::pause(Pause::Reason reason, const std::string& failure) {
  if (kind_ == ScriptKind::game && debugger_->is_aside()) {
    return Verdict::go_on;
  }
  Debugger::Hold hold{.pause = {.reason = reason, .failure = failure}, .kind = kind_};
  const std::vector<int> levels = read_stack(hold.pause);
  if (levels.empty()) {
    return Verdict::go_on;
  }
  if (const Scene* scene = binding_->current_scene()) {
    hold.pause.turn = scene->turn();
  }
  hold.read = [this, &levels](const Debugger::Query& query) {
    return query.frame < levels.size() ? read_variables(*binding_, levels[query.frame], query)
                                       : Variables{};
  };
  debugger_->hold(hold, [this] { return binding_->sandbox().should_stop(); });
  if (hold.answer == Debugger::Step::over || hold.answer == Debugger::Step::out) {
    stride_ = {hold.step_number, count_frames(lua_) - (hold.answer == Debugger::Step::out ? 1 : 0)};
  }
  return hold.answer ? Verdict::go_on : Verdict::stop;
}

}  // namespace elsewhen
