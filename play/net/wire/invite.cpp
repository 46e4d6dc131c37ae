#include "elsewhen/invite.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "elsewhen/csv_cells.h"
#include "elsewhen/error.h"
#include "elsewhen/spelling.h"

namespace elsewhen::net {
namespace {

constexpr std::size_t fingerprint_digits = 64;

std::string_view unwrapped(std::string_view text) {
  constexpr std::string_view wrapping = " \t\r\n<>\"'`";
  text.remove_prefix(std::min(text.find_first_not_of(wrapping), text.size()));
  return text.substr(0, text.find_last_not_of(wrapping) + 1);
}

[[noreturn]] void refuse(const std::string& cause) {
  throw Error(ErrorKind::bad_request, "that is no invite: " + cause,
              {.advice = "An invite reads ws://HOST:PORT/TOKEN. Copy all of it from the host."});
}

bool is_made_of(std::string_view text, std::string_view signs) {
  return !text.empty() && std::ranges::all_of(text, [signs](char sign) {
    return is_ascii_letter(sign) || is_ascii_digit(sign) ||
           signs.find(sign) != std::string_view::npos;
  });
}

void read_host_and_port(std::string_view place, Invite& invite) {
  constexpr std::uint16_t plain_port = 80;
  constexpr std::uint16_t tls_port = 443;
  invite.port = invite.uses_tls ? tls_port : plain_port;
  if (const std::size_t colon = place.rfind(':');
      colon != std::string_view::npos && !place.ends_with(']')) {
    const std::string_view digits = place.substr(colon + 1);
    const auto [end, failure] = std::from_chars(digits.begin(), digits.end(), invite.port);
    if (failure != std::errc() || end != digits.end() || invite.port == 0) {
      refuse("its port must be a number from 1 to 65535");
    }
    place = place.substr(0, colon);
  }
  const bool is_bracketed = place.starts_with('[') && place.ends_with(']');
  invite.host = is_bracketed ? place.substr(1, place.size() - 2) : place;
  if (!is_host_name(invite.host)) {
    refuse("it names no host");
  }
}

}  // namespace

std::string Invite::place() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

std::string Invite::text() const {
  return fmt::format("{}://{}/{}{}{}", uses_tls ? "wss" : "ws", place(), token,
                     fingerprint.empty() ? "" : "#", fingerprint);
}

bool is_host_name(std::string_view text) {
  return is_made_of(text, std::ranges::count(text, ':') > 1 ? ":.%" : ".-_");
}

bool looks_like_invite(std::string_view text) {
  const std::string lowered = lower_case(unwrapped(text));
  return lowered.starts_with("ws://") || lowered.starts_with("wss://");
}

Invite read_invite(std::string_view text) {
  if (!looks_like_invite(text)) {
    refuse("it must start with ws:// or wss://");
  }
  text = unwrapped(text);
  Invite invite{.uses_tls = text[2] != ':'};
  text.remove_prefix(text.find("//") + 2);
  if (const std::size_t mark = text.find('#'); mark != std::string_view::npos) {
    invite.fingerprint = lower_case(text.substr(mark + 1));
    text = text.substr(0, mark);
    if (!invite.uses_tls || invite.fingerprint.size() != fingerprint_digits) {
      refuse(
          fmt::format("only wss:// takes a fingerprint after #, of {} digits", fingerprint_digits));
    }
  }
  const std::size_t slash = std::min(text.find('/'), text.size());
  read_host_and_port(text.substr(0, slash), invite);
  invite.token = text.substr(std::min(slash + 1, text.size()));
  if (!is_made_of(invite.token, "/-_.")) {
    refuse("its token is missing, or has signs that none has");
  }
  return invite;
}

}  // namespace elsewhen::net
