#include "reception.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/viewpoint.h"

#include "message.h"

namespace elsewhen::net {
namespace {

constexpr std::ptrdiff_t most_spectators = 500;
constexpr std::chrono::seconds time_to_greet{10};
constexpr double full_allowance = 100;
constexpr double allowance_a_second = 20;

/// By how much work it makes.
double cost_of(const std::optional<Request>& request) {
  constexpr double costly = 5;
  const bool is_costly = request && (std::holds_alternative<ListRequest>(*request) ||
                                     std::holds_alternative<StateRequest>(*request) ||
                                     std::holds_alternative<RulesRequest>(*request));
  return is_costly ? costly : 1;
}

/// Returns false if the visitor cannot afford it.
bool charge(Visitor& visitor, double cost, Instant now) {
  const Seconds rested = now - std::exchange(visitor.allowed_at, now);
  visitor.allowance =
      std::min(full_allowance, visitor.allowance + (rested.count() * allowance_a_second)) - cost;
  return visitor.allowance >= 0;
}

/// Throws an Error unless the request may come at this point.
void require_order(const Visitor& visitor, const Request& request) {
  if (std::holds_alternative<Hello>(request) == visitor.has_greeted) {
    throw Error(ErrorKind::bad_input, "the first message must be a hello, and no other may be");
  }
}

}  // namespace

std::optional<Reception::Call> Reception::next(std::chrono::milliseconds patience) {
  const std::optional<WireEvent> event = wire_.next(patience);
  const Instant now = time_now();
  if (!event) {
    // Not before: their hello might only be waiting behind other work.
    turn_away_the_silent(now);
    return std::nullopt;
  }
  const auto visitor = visitors_.find(event->link);
  if (event->kind == WireEvent::Kind::opened) {
    admit(event->link, event->text, now);
  } else if (event->kind == WireEvent::Kind::closed) {
    forget(event->link, Parting::cut_off);
  } else if (event->kind == WireEvent::Kind::oversized) {
    turn_away(event->link, {refusals::oversized, fmt::format("a message may have at most {} bytes",
                                                             Wire::largest_accepted)});
  } else if (visitor != visitors_.end()) {
    if (std::optional<Request> request = read(visitor->second, *event, now)) {
      return Call{&visitor->second, std::move(*request)};
    }
  }
  return std::nullopt;
}

void Reception::admit(LinkId link, std::string_view path, Instant now) {
  // A proxy in front of the host may have put folders before the token.
  const std::optional<EntityId> viewer = keys_->holder_of(path.substr(path.rfind('/') + 1));
  if (!viewer) {
    turn_away(link, {refusals::invite, "that invite is not one of this match"});
    return;
  }
  const auto is_alike = [&viewer](const auto& entry) { return entry.second.viewer == *viewer; };
  if (*viewer != spectator) {
    // The old connection may be dead without either side knowing.
    if (const auto old = std::ranges::find_if(visitors_, is_alike); old != visitors_.end()) {
      turn_away(old->first, {refusals::replaced, "the same invite has been used elsewhere"});
    }
  } else if (std::ranges::count_if(visitors_, is_alike) >= most_spectators) {
    turn_away(link, {refusals::full,
                     fmt::format("the match has {} spectators already", most_spectators)});
    return;
  }
  visitors_[link] = {
      .link = link, .viewer = *viewer, .came = now, .allowance = full_allowance, .allowed_at = now};
}

std::optional<Request> Reception::read(Visitor& visitor, const WireEvent& event, Instant now) {
  std::optional<Request> request;
  std::string flaw = "it must be text";
  try {
    if (event.kind == WireEvent::Kind::message) {
      require_order(visitor, request.emplace(read_request(event.text)));
    }
  } catch (const Error& error) {
    request.reset();
    flaw = error.cause();
  }
  const auto* hello = request ? std::get_if<Hello>(&*request) : nullptr;
  if (!charge(visitor, cost_of(request), now)) {
    turn_away(visitor.link, {refusals::flood, "too many messages came too quickly"});
  } else if (!request) {
    wire_.send(visitor.link,
               message_of(Refusal{refusals::malformed, "that message is malformed: " + flaw}));
  } else if (hello != nullptr && hello->protocol != protocol_version) {
    turn_away(visitor.link, {refusals::protocol,
                             fmt::format("this host speaks version {} of the protocol, not {}",
                                         protocol_version, hello->protocol)});
  } else if (std::holds_alternative<Bye>(*request)) {
    wire_.close(visitor.link);
    forget(visitor.link, Parting::said_bye);
  } else {
    return request;
  }
  return std::nullopt;
}

void Reception::restore_allowance(Visitor& visitor) {
  visitor.allowance = full_allowance;
}

void Reception::turn_away(LinkId link, const Refusal& refusal) {
  wire_.send(link, message_of(refusal));
  wire_.close(link);
  forget(link, Parting::cut_off);
}

void Reception::forget(LinkId link, Parting parting) {
  if (const auto gone = visitors_.extract(link); gone && gone.mapped().has_greeted) {
    departures_.push_back({gone.mapped().viewer, parting});
  }
}

void Reception::turn_away_the_silent(Instant now) {
  std::vector<LinkId> silent;
  for (const auto& [link, visitor] : visitors_) {
    if (!visitor.has_greeted && now - visitor.came > time_to_greet) {
      silent.push_back(link);
    }
  }
  for (const LinkId link : silent) {
    turn_away(link, {refusals::malformed, "no hello came in time"});
  }
}

}  // namespace elsewhen::net
