#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/websocket/teardown.hpp>

namespace elsewhen::net {

/// A stream for Beast that is plain TCP or TLS. With one type for both, and handlers whose types
/// are erased, Beast and Asio are each compiled once. The names in lower case are Beast's.
class Channel {
public:
  using Socket = boost::asio::ip::tcp::socket;
  using Tls = boost::asio::ssl::stream<Socket&>;
  using executor_type = Socket::executor_type;  // NOLINT(readability-identifier-naming)

  explicit Channel(Socket socket) : ends_(std::make_shared<Ends>(std::move(socket))) {}

  Socket& socket() { return ends_->socket; }
  Tls& secure(boost::asio::ssl::context& context) { return ends_->tls.emplace(socket(), context); }
  executor_type get_executor() { return socket().get_executor(); }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    read(first_of<boost::asio::mutable_buffer>(buffers), erased(std::forward<Handler>(handler)));
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    write(first_of<boost::asio::const_buffer>(buffers), erased(std::forward<Handler>(handler)));
  }

  /// WebSocket has a closing handshake of its own, so that of TLS would add nothing.
  template <typename Handler>
  friend void async_teardown(boost::beast::role_type role, Channel& channel, Handler&& handler) {
    boost::beast::websocket::async_teardown(role, channel.socket(), std::forward<Handler>(handler));
  }

  friend void beast_close_socket(Channel& channel) {
    boost::system::error_code ignored;
    std::ignore = channel.socket().close(ignored);
  }

private:
  struct Ends {
    explicit Ends(Socket opened) : socket(std::move(opened)) {}

    Socket socket;
    std::optional<Tls> tls;
  };

  using Done = std::function<void(boost::system::error_code, std::size_t)>;
  template <typename Buffer>
  using Few = std::array<Buffer, 8>;

  template <typename Buffer, typename Buffers>
  static Few<Buffer> first_of(const Buffers& buffers) {
    Few<Buffer> few{};
    auto next = boost::asio::buffer_sequence_begin(buffers);
    for (std::size_t count = 0;
         count < few.size() && next != boost::asio::buffer_sequence_end(buffers); ++next) {
      few[count] = *next;
      count += few[count].size() > 0 ? 1U : 0U;
    }
    return few;
  }

  /// It keeps the ends alive, as Beast's pings may outlive their stream.
  template <typename Handler>
  Done erased(Handler&& handler) {
    return [ends = ends_,
            held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
               boost::system::error_code failure, std::size_t size) { (*held)(failure, size); };
  }

  void read(const Few<boost::asio::mutable_buffer>& buffers, Done done) {
    if (ends_->tls) {
      ends_->tls->async_read_some(buffers, std::move(done));
    } else {
      socket().async_read_some(buffers, std::move(done));
    }
  }

  void write(const Few<boost::asio::const_buffer>& buffers, Done done) {
    if (ends_->tls) {
      ends_->tls->async_write_some(buffers, std::move(done));
    } else {
      socket().async_write_some(buffers, std::move(done));
    }
  }

  std::shared_ptr<Ends> ends_;
};

}  // namespace elsewhen::net
