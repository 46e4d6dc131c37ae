#include "console.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <limits>
#include <system_error>

#include <fmt/core.h>

#include "elsewhen/platform/process.h"
#include "elsewhen/platform/signals.h"
#include "elsewhen/platform/terminal.h"

#include "characters.h"

namespace elsewhen::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::string_view erase_line = "\r\x1b[K";
constexpr std::chrono::milliseconds between_redraws(250);

Json error_json(const Error& error) {
  constexpr auto kinds =
      std::to_array<std::string_view>({"bad_request", "bad_input", "illegal_move", "card_failed",
                                       "hidden_state", "damaged", "storage", "stopped"});
  return Json::object({{"kind", kinds.at(static_cast<std::size_t>(error.kind()))},
                       {"message", error.what()},
                       {"cause", error.cause()},
                       {"where", Json::text_or_null(error.where())},
                       {"advice", Json::text_or_null(error.advice())}});
}

}  // namespace

Console::Stream::Stream(std::FILE* opened)
    : file(opened),
      is_terminal(platform::is_terminal(opened)),
      can_redraw(is_terminal && platform::environment_variable("TERM") != "dumb"),
      in_colour(can_redraw && platform::environment_variable("NO_COLOR").empty()) {}

void Console::Stream::put(std::string_view bytes) {
  if (failure == 0 && std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size()) {
    failure = errno;
  }
}

void Console::Stream::flush() {
  if (failure == 0 && std::fflush(file) != 0) {
    failure = errno;
  }
}

Console::Console() : out_(stdout), err_(stderr) {
  platform::outlive_failed_writes();
}

std::size_t Console::room_after(std::size_t margin) const {
  constexpr std::size_t narrowest = 30;
  return out_.is_terminal ? std::max(platform::columns_of(stdout), margin + narrowest) - margin
                          : std::numeric_limits<std::size_t>::max();
}

void Console::put_result(std::string_view bytes) {
  if (out_.is_terminal) {
    clear_progress();
  }
  out_.put(bytes);
}

void Console::print(const Line& line) {
  if (!json_) {
    put_result(line.text(out_.in_colour) + '\n');
  }
}

void Console::print_table(const std::vector<Row>& rows, std::size_t indent) {
  for (const Line& line : table_lines(rows, indent)) {
    print(line);
  }
}

void Console::write(std::string_view data) {
  if (!out_.is_terminal) {
    put_result(data);
    return;
  }
  for (std::string_view line : lines_of(data)) {
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    put_result(printable(line) + '\n');
  }
}

void Console::document(const Json::Fields& fields) {
  if (json_) {
    put_result(Json::object(fields).text() + '\n');
    document_ = Document::ended;
  }
}

void Console::begin_list(const Json::Fields& fields, std::string_view name) {
  if (json_) {
    put_result(fmt::format("{{{},{}:[", Json::members(fields), Json(name).text()));
    document_ = Document::empty_list;
  }
}

void Console::add_item(const Json& item) {
  if (json_) {
    put_result((document_ == Document::list ? ",\n" : "\n") + item.text());
    document_ = Document::list;
  }
}

void Console::end_list(const Json::Fields& fields) {
  if (json_) {
    put_result(fmt::format("],{}}}\n", Json::members(fields)));
    document_ = Document::ended;
  }
}

void Console::tell(const Line& line) {
  clear_progress();
  out_.flush();  // Where both streams go to one place, they arrive in order.
  err_.put(line.text(err_.in_colour) + '\n');
}

void Console::complain(std::string_view message) {
  Line lead("elsewhen: ", styles::bad);
  for (const std::string_view line : lines_of(message)) {
    tell(lead.add(without_tabs(line)));
    lead = "  ";
  }
}

void Console::fail(const Error& error) {
  if (document_ == Document::unwritten) {
    document({{"error", error_json(error)}});
  } else if (document_ != Document::ended) {
    end_list({{"error", error_json(error)}});
  }
  complain(error.what());
}

void Console::progress(std::string_view text) {
  const bool in_mid_line = out_.is_terminal && document_ != Document::unwritten;
  if (err_.can_redraw && !in_mid_line && Clock::now() - last_drawn_ >= between_redraws) {
    // A line that wrapped could not be drawn over.
    err_.put(std::string(erase_line) +
             shortened(printable(text), platform::columns_of(stderr) - 1));
    progress_drawn_ = true;
    last_drawn_ = Clock::now();
  }
}

void Console::keep_waiting(std::string_view activity) {
  if (err_.can_redraw) {
    const auto taken = std::chrono::floor<std::chrono::seconds>(Clock::now() - started_);
    if (taken.count() > 0) {
      progress(fmt::format("{}: {} s", activity, taken.count()));
    }
  }
}

void Console::clear_progress() {
  if (progress_drawn_) {
    err_.put(erase_line);
    progress_drawn_ = false;
  }
}

std::function<bool()> Console::stop_request() {
  platform::catch_interrupts();
  return
      [this] { return platform::was_interrupted() || out_.failure != 0 || err_.failure == EPIPE; };
}

void Console::finish() {
  clear_progress();
  out_.flush();
  if (out_.failure != 0 && out_.failure != EPIPE) {
    throw Error(ErrorKind::storage, fmt::format("cannot write the results: {}",
                                                std::generic_category().message(out_.failure)));
  }
}

}  // namespace elsewhen::cli
