#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

/// Plain TCP on loopback, for what a well-behaved client would never do.

namespace elsewhen::test {

/// The port of an invite, and the invite with another.
std::uint16_t port_of(const std::string& invite);
std::string with_port(const std::string& invite, std::uint16_t port);

/// A WebSocket client that shares no code with the product. Its calls wait, and throw after half a
/// minute.
class RawClient {
public:
  enum class Frame : std::uint8_t { text = 1, binary = 2 };

  /// Only connects. It can hold very little that it has not read.
  explicit RawClient(std::uint16_t port);
  /// Shakes hands too.
  explicit RawClient(const std::string& invite);
  RawClient(const RawClient&) = delete;
  RawClient& operator=(const RawClient&) = delete;
  ~RawClient();

  /// These two do nothing once the other side has gone.
  void write(std::string_view bytes) const;
  void send(std::string_view message, Frame frame = Frame::text) const;

  /// Fewer at the end.
  std::string read(std::size_t count) const;
  /// The next text message. Empty once the other side has closed.
  std::string receive() const;

private:
  int socket_;
};

/// Stands between clients and a host, and can listen in, alter and cut.
class Relay {
public:
  explicit Relay(std::uint16_t host_port);
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  ~Relay();

  std::uint16_t port() const { return port_; }
  /// All that has passed, either way.
  std::string capture() const;
  /// Once, in what the host sends. The two must be of one length.
  void replace(std::string from, std::string to);
  /// Each connection is cut after a number of bytes, up to about so many, which the seed chooses.
  void cut_at_random(std::size_t most_bytes, std::uint64_t seed);
  void cut_now() { cuts_now_ = true; }
  int cuts() const { return cuts_; }

private:
  struct Pair;

  void serve();
  Pair accept();
  bool pass_on(Pair& pair, bool from_host);

  std::uint16_t host_port_;
  std::uint16_t port_ = 0;
  int listener_;
  mutable std::mutex mutex_;
  std::string capture_;
  std::string from_;
  std::string to_;
  std::size_t most_bytes_ = 0;
  std::uint64_t dice_ = 0;
  std::atomic<int> cuts_ = 0;
  std::atomic<bool> cuts_now_ = false;
  std::atomic<bool> is_done_ = false;
  std::thread thread_;
};

}  // namespace elsewhen::test
