#include "support/sockets.h"

#include <array>
#include <bit>
#include <cerrno>
#include <limits>
#include <stdexcept>
#include <vector>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "elsewhen/hash.h"

namespace elsewhen::test {
namespace {

sockaddr loopback(std::uint16_t port) {
  return std::bit_cast<sockaddr>(sockaddr_in{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}});
}

int new_socket() {
  const int made = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (made < 0) {
    throw std::runtime_error("cannot make a socket");
  }
  const int yes = 1;
  ::setsockopt(made, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  return made;
}

bool connect_to(int socket, std::uint16_t port) {
  const sockaddr address = loopback(port);
  return ::connect(socket, &address, sizeof address) == 0;
}

bool write_all(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count <= 0) {
      return false;
    }
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

std::size_t big_endian(std::string_view bytes) {
  std::size_t number = 0;
  for (const char byte : bytes) {
    number = (number * 256) + static_cast<unsigned char>(byte);
  }
  return number;
}

}  // namespace

std::uint16_t port_of(const std::string& invite) {
  return static_cast<std::uint16_t>(std::stoi(invite.substr(invite.rfind(':') + 1)));
}

std::string with_port(const std::string& invite, std::uint16_t port) {
  return invite.substr(0, invite.rfind(':') + 1) + std::to_string(port) +
         invite.substr(invite.rfind('/'));
}

RawClient::RawClient(std::uint16_t port) : socket_(new_socket()) {
  const int little = 4096;
  const timeval patience{.tv_sec = 30, .tv_usec = 0};
  ::setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &little, sizeof little);
  ::setsockopt(socket_, IPPROTO_TCP, TCP_MAXSEG, &little, sizeof little);
  ::setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  if (!connect_to(socket_, port)) {
    ::close(socket_);
    throw std::runtime_error("nobody listens there");
  }
}

RawClient::RawClient(const std::string& invite) : RawClient(port_of(invite)) {
  write("GET " + invite.substr(invite.rfind('/')) +
        " HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n");
  for (std::string head; !head.ends_with("\r\n\r\n");) {
    const std::string byte = read(1);
    if (byte.empty()) {
      throw std::runtime_error("the handshake failed: " + head);
    }
    head += byte;
  }
}

RawClient::~RawClient() {
  ::close(socket_);
}

void RawClient::write(std::string_view bytes) const {
  write_all(socket_, bytes);
}

void RawClient::send(std::string_view message, Frame frame) const {
  const std::size_t size = message.size();
  const auto [mark, size_bytes] = [size]() -> std::pair<std::size_t, unsigned> {
    if (size < 126) {
      return {size, 0};
    }
    return size < 65536 ? std::pair(126U, 2U) : std::pair(127U, 8U);
  }();
  std::string bytes{static_cast<char>(0x80U | static_cast<unsigned>(frame)),
                    static_cast<char>(0x80U | mark)};
  for (unsigned left = size_bytes; left > 0; --left) {
    bytes += static_cast<char>(size >> (8 * (left - 1)));
  }
  write(bytes.append(4, '\0').append(message));  // A mask of zeros leaves the text as it is.
}

std::string RawClient::read(std::size_t count) const {
  std::string bytes(count, '\0');
  std::size_t filled = 0;
  while (filled < count) {
    const ssize_t more = ::recv(socket_, &bytes[filled], count - filled, 0);
    if (more < 0 && errno == EAGAIN) {
      throw std::runtime_error("nothing came");
    }
    if (more <= 0) {
      break;
    }
    filled += static_cast<std::size_t>(more);
  }
  return bytes.substr(0, filled);
}

std::string RawClient::receive() const {
  constexpr std::size_t close_frame = 8;
  for (std::string head = read(2); head.size() == 2; head = read(2)) {
    const std::size_t kind = big_endian(head.substr(0, 1)) % 16;
    const std::size_t mark = big_endian(head.substr(1));
    std::string message = read(mark < 126 ? mark : big_endian(read(mark == 126 ? 2 : 8)));
    if (kind == static_cast<std::size_t>(Frame::text)) {
      return message;
    }
    if (kind == close_frame) {
      break;
    }
  }
  return "";
}

struct Relay::Pair {
  int client = -1;
  int host = -1;
  std::size_t bytes_left = std::numeric_limits<std::size_t>::max();
};

Relay::Relay(std::uint16_t host_port) : host_port_(host_port), listener_(new_socket()) {
  sockaddr address = loopback(0);
  socklen_t size = sizeof address;
  if (::bind(listener_, &address, size) != 0 || ::listen(listener_, SOMAXCONN) != 0 ||
      ::getsockname(listener_, &address, &size) != 0) {
    throw std::runtime_error("cannot listen");
  }
  port_ = ntohs(std::bit_cast<sockaddr_in>(address).sin_port);
  thread_ = std::thread([this] { serve(); });
}

Relay::~Relay() {
  is_done_ = true;
  thread_.join();
  ::close(listener_);
}

std::string Relay::capture() const {
  const std::scoped_lock lock(mutex_);
  return capture_;
}

void Relay::replace(std::string from, std::string to) {
  const std::scoped_lock lock(mutex_);
  from_ = std::move(from);
  to_ = std::move(to);
}

void Relay::cut_at_random(std::size_t most_bytes, std::uint64_t seed) {
  const std::scoped_lock lock(mutex_);
  most_bytes_ = most_bytes;
  dice_ = seed;
}

Relay::Pair Relay::accept() {
  Pair pair{::accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC), new_socket()};
  connect_to(pair.host, host_port_);  // If that fails, so will the first read.
  const std::scoped_lock lock(mutex_);
  if (most_bytes_ > 0) {
    dice_ = hash_number(dice_);
    pair.bytes_left = dice_ % most_bytes_;
  }
  return pair;
}

bool Relay::pass_on(Pair& pair, bool from_host) {
  std::array<char, 65536> buffer{};
  const ssize_t count =
      ::recv(from_host ? pair.host : pair.client, buffer.data(), buffer.size(), 0);
  if (count <= 0) {
    return false;
  }
  std::string bytes(buffer.data(), std::min(static_cast<std::size_t>(count), pair.bytes_left));
  pair.bytes_left -= bytes.size();
  cuts_ += pair.bytes_left == 0 ? 1 : 0;
  {
    const std::scoped_lock lock(mutex_);
    if (const std::size_t at = bytes.find(from_);
        from_host && !from_.empty() && at != std::string::npos) {
      bytes.replace(at, from_.size(), to_);
      from_.clear();
    }
    capture_ += bytes;
  }
  return write_all(from_host ? pair.client : pair.host, bytes) && pair.bytes_left > 0;
}

void Relay::serve() {
  std::vector<Pair> pairs;
  for (bool is_last = false; !is_last;) {
    std::vector<pollfd> ends{{.fd = listener_, .events = POLLIN}};
    for (const Pair& pair : pairs) {
      ends.push_back({.fd = pair.client, .events = POLLIN});
      ends.push_back({.fd = pair.host, .events = POLLIN});
    }
    ::poll(ends.data(), ends.size(), 10);
    is_last = is_done_;
    const bool cuts_all = cuts_now_.exchange(false) || is_last;
    std::vector<Pair> kept;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      Pair& pair = pairs[index];
      if (!cuts_all && (ends[(2 * index) + 1].revents == 0 || pass_on(pair, false)) &&
          (ends[(2 * index) + 2].revents == 0 || pass_on(pair, true))) {
        kept.push_back(pair);
      } else {
        ::close(pair.client);
        ::close(pair.host);
      }
    }
    pairs = std::move(kept);
    if (ends[0].revents != 0 && !is_last) {
      pairs.push_back(accept());
    }
  }
}

}  // namespace elsewhen::test
