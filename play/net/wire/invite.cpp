#include "elsewhen/invite.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/parse_number.h"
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

void read_host_and_port(std::string_view address, Invite& invite) {
  constexpr std::uint16_t plain_port = 80;
  constexpr std::uint16_t tls_port = 443;
  invite.port = invite.uses_tls ? tls_port : plain_port;
  if (const std::size_t colon = address.rfind(':');
      colon != std::string_view::npos && !address.ends_with(']')) {
    invite.port = parse_number<std::uint16_t>(address.substr(colon + 1)).value_or(0);
    if (invite.port == 0) {
      refuse("its port must be a number from 1 to 65535");
    }
    address = address.substr(0, colon);
  }
  const bool is_bracketed = address.starts_with('[') && address.ends_with(']');
  invite.host = is_bracketed ? address.substr(1, address.size() - 2) : address;
  if (!is_host_name(invite.host)) {
    refuse("it names no host");
  }
}

}  // namespace

std::string Invite::address() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

std::string Invite::text() const {
  return fmt::format("{}://{}/{}{}{}", uses_tls ? "wss" : "ws", address(), token,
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
