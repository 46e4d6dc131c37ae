#include "elsewhen/guest.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/difference.h"
#include "elsewhen/platform/files.h"
#include "elsewhen/viewpoint.h"

namespace elsewhen::net {
namespace {

using namespace std::chrono_literals;

/// How often `should_stop` is asked.
constexpr auto heartbeat = 50ms;
/// Before the first welcome and after the end, a host that is not there is unlikely to come.
constexpr auto short_patience = 5s;

auto now() {
  return std::chrono::steady_clock::now();
}

bool is_final(const Refusal& refusal) {
  constexpr std::array codes{refusals::invite,   refusals::protocol,  refusals::full,
                             refusals::replaced, refusals::oversized, refusals::broken};
  return std::ranges::count(codes, refusal.code) > 0;
}

}  // namespace

Guest::Guest(Plan plan) : plan_(std::move(plan)) {
  while (status_.seats.empty()) {
    listen(heartbeat);
  }
}

Guest::~Guest() {
  try {
    if (is_welcome_) {
      send(Bye{});
    }
  } catch (const std::exception&) {
    is_welcome_ = false;  // The host then waits a little for a guest who will not be back.
  }
}

Error Guest::trouble(const std::string& cause, std::string advice) const {
  return {ErrorKind::bad_input, cause, {plan_.invite.address(), std::move(advice)}};
}

void Guest::send(const Request& request) {
  wire_.send(link_.value(), std::make_shared<const std::string>(write_request(request)));
}

bool Guest::wait(std::chrono::milliseconds patience) {
  const Instant end = now() + patience;
  while (!has_news_) {
    const auto span =
        std::clamp(std::chrono::ceil<std::chrono::milliseconds>(end - now()), 0ms, heartbeat);
    if (!listen(span) && (now() >= end || is_woken_.exchange(false))) {
      break;
    }
  }
  return std::exchange(has_news_, false);
}

void Guest::wake() {
  is_woken_ = true;
  wire_.wake();
}

bool Guest::listen(std::chrono::milliseconds patience) {
  if (plan_.should_stop && plan_.should_stop()) {
    throw Error(ErrorKind::stopped, "the guest was stopped");
  }
  reconnect_if_due();
  const std::optional<WireEvent> event = wire_.next(patience);
  if (!event || event->link != link_) {
    return event.has_value();
  }
  if (event->kind == WireEvent::Kind::opened) {
    send(Hello{.name = plan_.name, .seen = seen_});
  } else if (event->kind == WireEvent::Kind::closed) {
    lose_connection(event->text);
  } else if (event->kind == WireEvent::Kind::untrusted) {
    throw trouble("that is not the host of the invite: " + event->text);
  } else if (std::optional<Notice> notice = read(*event)) {
    take(std::move(*notice));
  }
  return true;
}

std::optional<Notice> Guest::read(const WireEvent& event) const {
  try {
    return read_notice(event.text);
  } catch (const Error& error) {
    throw trouble("the host's message is malformed: " + error.cause());
  }
}

void Guest::reconnect_if_due() {
  const bool is_needed = !status_.is_over || is_asking_;
  if (link_ || !is_needed || now() < next_try_) {
    return;
  }
  const bool may_return = has_been_welcome_ && !status_.is_over;
  if (!why_lost_.empty() && now() - lost_at_ > (may_return ? plan_.patience : short_patience)) {
    throw trouble(fmt::format("the host cannot be reached ({})", why_lost_),
                  status_.is_over ? "It leaves soon after the end."
                                  : "The same invite works once it is running.");
  }
  link_ = wire_.connect(plan_.invite);
}

void Guest::lose_connection(const std::string& why) {
  wire_.close(std::exchange(link_, std::nullopt).value());
  why_lost_ = why;
  if (std::exchange(is_welcome_, false)) {
    lost_at_ = now();
    has_news_ = true;
    if (plan_.tell && !status_.is_over) {
      plan_.tell("The connection is lost. Trying again…");
    }
  }
  // The pause doubles with each try, up to a second.
  next_try_ = now() + std::min<Instant::duration>(now() - lost_at_ + 20ms, 1s);
}

void Guest::take(Notice notice) {
  if (auto* welcome = std::get_if<Welcome>(&notice)) {
    welcome_ = std::move(*welcome);
    is_welcome_ = true;
    if (std::exchange(has_been_welcome_, true) && plan_.tell) {
      plan_.tell("Connected again.");
    }
    if (needs_state_) {
      send(StateRequest{});
    }
  } else if (auto* effects = std::get_if<Effects>(&notice)) {
    take_effects(std::move(*effects));
  } else if (auto* status = std::get_if<Status>(&notice)) {
    unconfirmed_status_ = std::move(*status);
    accept_status();
  } else if (const auto* state = std::get_if<State>(&notice); state != nullptr && needs_state_) {
    take_state(*state);
  } else if (const auto* refusal = std::get_if<Refusal>(&notice)) {
    take_refusal(*refusal);
  } else {
    reply_ = std::move(notice);
  }
}

void Guest::take_effects(Effects effects) {
  if (effects.seen != seen_ + 1) {
    lose_connection("a move was left out");
    return;
  }
  ++seen_;
  for (Change& change : effects.move.changes) {
    change.old_value = world_.put(change.entity, change.key, change.new_value);
  }
  if (world_.hash() != effects.move.move.hash && !needs_state_) {
    needs_state_ = true;
    send(StateRequest{});
  }
  unconfirmed_.push_back(std::move(effects.move));
}

/// What was amiss is put right at the end of the last move.
void Guest::take_state(const State& state) {
  SeenMove& last = unconfirmed_.back();
  last.effects.push_back({.card = unseen_card, .subject = world_entity});
  for (const auto& [entity, key, old_value, new_value] : differences(world_, state.world)) {
    last.changes.push_back({entity, key, old_value, new_value, last.effects.size()});
  }
  world_ = state.world;
  needs_state_ = false;
  ++repairs_;
  if (plan_.tell) {
    plan_.tell("The view did not match the host's hash, and has been fetched again.");
  }
  accept_status();
}

void Guest::accept_status() {
  if (needs_state_ || !unconfirmed_status_) {
    return;
  }
  if (unconfirmed_status_->seen != seen_) {
    lose_connection("a move was left out");
    return;
  }
  status_ = std::exchange(unconfirmed_status_, std::nullopt).value();
  status_came_ = now();
  std::ranges::move(unconfirmed_, std::back_inserter(moves_));
  unconfirmed_.clear();
  has_news_ = true;
}

void Guest::take_refusal(const Refusal& refusal) {
  if (refusal.code == refusals::flood) {
    lose_connection(refusal.reason);
  } else if (is_final(refusal) || !is_welcome_) {
    is_welcome_ = false;
    throw trouble("the host turned you away: " + refusal.reason);
  } else {
    reply_ = refusal;
  }
}

Notice Guest::ask(const Request& request) {
  if (write_request(request).size() > Wire::largest_accepted) {
    return Refusal{refusals::oversized, "that is too long to send"};
  }
  reply_.reset();
  int times_asked = 0;
  is_asking_ = true;
  std::optional<LinkId> asked_on;
  while (!reply_) {
    // Each new connection gets the request again.
    if (is_welcome_ && asked_on != link_) {
      asked_on = link_;
      send(request);
      ++times_asked;
    }
    listen(heartbeat);
  }
  is_asking_ = false;
  was_asked_again_ = times_asked > 1;
  return std::exchange(reply_, std::nullopt).value();
}

std::optional<Refusal> Guest::play(std::int64_t number, const std::string& move) {
  const Notice reply = ask(MoveRequest{number, move});
  const auto* refusal = std::get_if<Refusal>(&reply);
  // What the move brought may yet be on its way, and the old number must not be answered twice.
  const bool is_spent = refusal == nullptr || refusal->code == refusals::repeated;
  if (is_spent && status_.number == number && (needs_state_ || !is_welcome_)) {
    status_.number.reset();
  }
  // After a cut, `repeated` means that the first try got through.
  if (refusal == nullptr || (is_spent && was_asked_again_)) {
    return std::nullopt;
  }
  return *refusal;
}

std::string Guest::fetch_file() {
  std::string bytes;
  std::optional<Hash> hash;
  while (true) {
    const Notice reply = ask(FileRequest{bytes.size()});
    if (const auto* refusal = std::get_if<Refusal>(&reply)) {
      throw trouble(refusal->reason);
    }
    const auto* part = std::get_if<FilePart>(&reply);
    if (part == nullptr || part->size > Wire::largest_from_host ||
        (part->bytes.empty() && part->from == bytes.size())) {
      throw trouble("the host did not send the file");
    }
    if (std::exchange(hash, part->hash) != part->hash && !bytes.empty()) {
      bytes.clear();  // Another host has taken over, with a copy of its own.
      continue;
    }
    bytes += part->bytes;
    if (bytes.size() >= part->size) {
      break;
    }
  }
  if (hash_text(bytes) != hash) {
    throw trouble("the file was damaged on its way");
  }
  return bytes;
}

void Guest::download(const std::filesystem::path& file) {
  const std::string bytes = fetch_file();
  const platform::ScratchFolder scratch;
  const std::filesystem::path received = scratch.path() / "download.db";
  if (!(std::ofstream(received, std::ios::binary) << bytes << std::flush)) {
    throw Error(ErrorKind::storage, "the download cannot be written", {.where = received.string()});
  }
  copy_match_file(received, file);
}

}  // namespace elsewhen::net
