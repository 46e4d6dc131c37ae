#include "elsewhen/wire.h"

#include <condition_variable>
#include <deque>
#include <future>
#include <map>
#include <mutex>
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <fmt/core.h>

#include "elsewhen/error.h"

#include "channel.h"
#include "fingerprint.h"

/// The one file that compiles Beast, which takes long.

namespace elsewhen::net {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using namespace std::chrono_literals;
using Failure = boost::system::error_code;
using Kind = WireEvent::Kind;
using Tcp = asio::ip::tcp;

constexpr auto time_to_greet = 10s;
constexpr auto time_to_part = 5s;
constexpr auto longest_silence = 20s;
constexpr std::size_t most_unsent = std::size_t{1} << 20U;
/// Links that have not opened yet, or are closing. The oldest makes way for a new one.
constexpr std::size_t most_strangers = 256;

asio::ssl::context tls_context(asio::ssl::context::method method) {
  asio::ssl::context context(method);
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  return context;
}

}  // namespace

/// All but the events belongs to its thread.
class Wire::Hub {
public:
  Hub() : thread_(std::async(std::launch::async, [this] { context.run(); })) {}
  Hub(const Hub&) = delete;
  Hub& operator=(const Hub&) = delete;
  ~Hub();

  void report(WireEvent event);
  void wake();
  std::optional<WireEvent> next(std::chrono::milliseconds patience);
  void accept();
  /// Has the hub's thread act on a link, if there still is one.
  void reach(LinkId id, std::function<void(Link&)> act);

  // Links refer to these two, and some last as long as the context.
  std::optional<asio::ssl::context> server_tls;
  std::optional<asio::ssl::context> client_tls;
  asio::io_context context{1};
  Tcp::acceptor acceptor{context};
  std::map<LinkId, std::shared_ptr<Link>> links;
  std::atomic<std::int64_t> links_made = 0;

private:
  void make_room();
  void close_all();

  asio::steady_timer pause_{context};
  asio::executor_work_guard<asio::io_context::executor_type> work_{context.get_executor()};
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<WireEvent> events_;
  bool is_woken_ = false;
  std::optional<LinkId> being_dealt_with_;
  std::future<void> thread_;
};

class Wire::Link : public std::enable_shared_from_this<Link> {
public:
  Link(Hub& hub, LinkId id, Tcp::socket socket)
      : hub_(&hub), id_(id), stream_(std::move(socket)), deadline_(hub.context) {
    stream_.read_message_max(0);
    stream_.auto_fragment(false);
    stream_.set_option(websocket::stream_base::timeout{time_to_greet, longest_silence, true});
  }

  bool is_stranger() const { return !is_open_ || is_closing_; }

  void answer() {
    is_accepted_ = true;
    allow(time_to_greet);
    if (hub_->server_tls) {
      channel()
          .secure(*hub_->server_tls)
          .async_handshake(Channel::Tls::server, then(&Link::read_request));
    } else {
      read_request();
    }
  }

  void call(Invite invite) {
    invite_ = std::move(invite);
    allow(time_to_greet);
    const auto resolver = std::make_shared<Tcp::resolver>(hub_->context);
    resolver->async_resolve(
        invite_.host, std::to_string(invite_.port), Tcp::resolver::numeric_service,
        [self = shared_from_this(), resolver](Failure failure,
                                              const Tcp::resolver::results_type& places) {
          if (self->goes_on(failure)) {
            asio::async_connect(self->channel().socket(), places,
                                [next = self->then(&Link::secure)](
                                    Failure refusal, const Tcp::endpoint&) { next(refusal); });
          }
        });
  }

  void send(Message message) {
    if (is_open_ && !is_closing_) {
      unsent_bytes_ += message->size();
      unsent_.push_back(std::move(message));
      if (unsent_.size() == 1) {
        write();
      }
    }
  }

  void close() {
    if (!is_open_) {
      drop("it was given up");
    } else if (!std::exchange(is_closing_, true)) {
      allow(time_to_part);
      if (unsent_.empty()) {
        write();
      }
    }
  }

  void resume() {
    if (is_accepted_ && !is_closing_) {
      read();
    }
  }

  void drop(std::string why, Kind kind = Kind::closed) {
    if (std::exchange(is_dropped_, true)) {
      return;
    }
    const std::shared_ptr<Link> kept = shared_from_this();
    deadline_.cancel();
    stream_.set_option(websocket::stream_base::timeout{websocket::stream_base::none(),
                                                       websocket::stream_base::none(), false});
    beast_close_socket(channel());
    if (is_open_ || !is_accepted_) {
      hub_->report({kind, id_, std::move(why)});
    }
    hub_->links.erase(id_);
  }

private:
  /// A handler that goes on with a member function, unless the link has failed.
  struct Sequel {
    std::shared_ptr<Link> link;
    void (Link::*next)();

    void operator()(Failure failure, std::size_t /*bytes*/ = 0) const {
      if (link->goes_on(failure)) {
        (*link.*next)();
      }
    }
  };

  Sequel then(void (Link::*next)()) { return {shared_from_this(), next}; }
  Channel& channel() { return stream_.next_layer(); }

  bool goes_on(Failure failure) {
    if (failure) {
      drop(failure.message());
    }
    return !is_dropped_;
  }

  void allow(std::chrono::seconds time) {
    deadline_.expires_after(time);
    deadline_.async_wait([self = shared_from_this()](Failure cancelled) {
      if (!cancelled && self->is_stranger()) {
        self->drop("it did not answer in time");
      }
    });
  }

  void read_request() { http::async_read(channel(), input_, request_, then(&Link::upgrade)); }
  void upgrade() { stream_.async_accept(request_, then(&Link::open)); }

  void secure() {
    if (!invite_.uses_tls) {
      ask_to_upgrade();
      return;
    }
    if (!hub_->client_tls) {
      SSL_CTX_set_default_verify_paths(
          hub_->client_tls.emplace(tls_context(asio::ssl::context::tls_client)).native_handle());
    }
    Channel::Tls& tls = channel().secure(*hub_->client_tls);
    SSL* session = tls.native_handle();
    SSL_set1_host(session, invite_.host.c_str());
    Failure is_a_name;
    asio::ip::make_address(invite_.host, is_a_name);
    if (is_a_name) {
      SSL_ctrl(session, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name,
               invite_.host.data());
    }
    session_ = session;
    tls.async_handshake(Channel::Tls::client, then(&Link::check_certificate));
  }

  /// The token goes only to a host that has passed this.
  void check_certificate() {
    const std::string shown = fingerprint_of(SSL_get0_peer_certificate(session_));
    const long verdict = SSL_get_verify_result(session_);
    if (shown.empty() || (!invite_.fingerprint.empty() && shown != invite_.fingerprint)) {
      drop("its certificate is not the one that the invite names", Kind::untrusted);
    } else if (invite_.fingerprint.empty() && verdict != X509_V_OK) {
      drop(fmt::format("nobody vouches for its certificate ({})",
                       X509_verify_cert_error_string(verdict)),
           Kind::untrusted);
    } else {
      ask_to_upgrade();
    }
  }

  void ask_to_upgrade() {
    stream_.async_handshake(invite_.address(), "/" + invite_.token, then(&Link::open));
  }

  void open() {
    Failure ignored;
    std::ignore = channel().socket().set_option(Tcp::no_delay(true), ignored);
    is_open_ = true;
    deadline_.cancel();
    input_.clear();
    hub_->report({Kind::opened, id_, std::string(request_.target())});
    read();
  }

  void read() { stream_.async_read_some(input_, largest_accepted, then(&Link::take_in)); }

  void take_in() {
    if (input_.size() > (is_accepted_ ? largest_accepted : largest_from_host)) {
      hub_->report({Kind::oversized, id_});
    } else if (!stream_.is_message_done()) {
      read();
    } else {
      held_ = {stream_.got_text() ? Kind::message : Kind::binary, id_,
               boost::beast::buffers_to_string(input_.data())};
      input_.clear();
      pass_on();
    }
  }

  void pass_on() {
    if (held_ && (!is_accepted_ || unsent_bytes_ <= most_unsent)) {
      hub_->report(std::move(*held_));
      held_.reset();
      if (!is_accepted_ && !is_closing_) {
        read();
      }
    }
  }

  void write() {
    if (!unsent_.empty()) {
      stream_.async_write(asio::buffer(*unsent_.front()), then(&Link::write_next));
    } else if (is_closing_) {
      stream_.async_close(websocket::close_code::normal, then(&Link::finish));
    }
  }

  void write_next() {
    unsent_bytes_ -= unsent_.front()->size();
    unsent_.pop_front();
    write();
    pass_on();
  }

  void finish() { drop("it was closed"); }

  Hub* hub_;
  LinkId id_;
  websocket::stream<Channel, false> stream_;
  asio::steady_timer deadline_;
  Invite invite_;
  SSL* session_ = nullptr;
  http::request<http::empty_body> request_;
  boost::beast::flat_buffer input_;
  std::optional<WireEvent> held_;
  std::deque<Message> unsent_;
  std::size_t unsent_bytes_ = 0;
  bool is_accepted_ = false;
  bool is_open_ = false;
  bool is_closing_ = false;
  bool is_dropped_ = false;
};

void Wire::Hub::close_all() {
  Failure ignored;
  std::ignore = acceptor.close(ignored);
  for (const auto& [id, link] : std::map(links)) {
    link->close();
  }
  work_.reset();
}

Wire::Hub::~Hub() {
  try {
    asio::post(context, [this] { close_all(); });
    thread_.wait_for(1s);
    context.stop();
    thread_.wait();
  } catch (...) {
    std::terminate();  // The thread cannot be left to run on what is about to be freed.
  }
}

void Wire::Hub::report(WireEvent event) {
  const std::scoped_lock lock(mutex_);
  events_.push_back(std::move(event));
  changed_.notify_one();
}

void Wire::Hub::wake() {
  const std::scoped_lock lock(mutex_);
  is_woken_ = true;
  changed_.notify_one();
}

std::optional<WireEvent> Wire::Hub::next(std::chrono::milliseconds patience) {
  if (const std::optional<LinkId> id = std::exchange(being_dealt_with_, std::nullopt)) {
    reach(*id, &Link::resume);
  }
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, patience, [this] { return is_woken_ || !events_.empty(); });
  is_woken_ = false;
  if (events_.empty()) {
    return std::nullopt;
  }
  WireEvent event = std::move(events_.front());
  events_.pop_front();
  if (event.kind == Kind::message || event.kind == Kind::binary) {
    being_dealt_with_ = event.link;
  }
  return event;
}

void Wire::Hub::reach(LinkId id, std::function<void(Link&)> act) {
  asio::post(context, [this, id, act = std::move(act)] {
    if (const auto found = links.find(id); found != links.end()) {
      act(*std::shared_ptr(found->second));
    }
  });
}

void Wire::Hub::accept() {
  acceptor.async_accept([this](Failure failure, Tcp::socket socket) {
    if (!acceptor.is_open()) {
      return;
    }
    if (failure) {
      // Most likely the process has no file descriptor left, for now.
      pause_.expires_after(100ms);
      pause_.async_wait([this](Failure /*never cancelled*/) { accept(); });
      return;
    }
    make_room();
    const LinkId id(++links_made);
    (links[id] = std::make_shared<Link>(*this, id, std::move(socket)))->answer();
    accept();
  });
}

void Wire::Hub::make_room() {
  const auto is_stranger = [](const auto& entry) { return entry.second->is_stranger(); };
  if (std::cmp_greater_equal(std::ranges::count_if(links, is_stranger), most_strangers)) {
    std::ranges::find_if(links, is_stranger)->second->drop("it made way for another");
  }
}

Wire::Wire() : hub_(std::make_unique<Hub>()) {}

Wire::~Wire() = default;

std::uint16_t Wire::listen(const std::string& address, std::uint16_t port,
                           const std::optional<Certificate>& certificate) {
  try {
    if (certificate) {
      auto& tls = hub_->server_tls.emplace(tls_context(asio::ssl::context::tls_server));
      tls.set_password_callback([](auto /*longest*/, auto /*purpose*/) { return std::string(); });
      tls.use_certificate_chain(asio::buffer(certificate->chain));
      tls.use_private_key(asio::buffer(certificate->key), asio::ssl::context::pem);
      if (SSL_CTX_check_private_key(tls.native_handle()) != 1) {
        throw Error(ErrorKind::bad_input, "the key is not that of the certificate");
      }
    }
  } catch (const boost::system::system_error& failure) {
    throw Error(
        ErrorKind::bad_input,
        fmt::format("the certificate or its key cannot be used: {}", failure.code().message()),
        {.advice = "Both must be PEM, belong together and have no password."});
  }
  try {
    const auto places = Tcp::resolver(hub_->context)
                            .resolve(address, std::to_string(port), Tcp::resolver::numeric_service);
    hub_->acceptor = Tcp::acceptor(hub_->context, places.begin()->endpoint());
  } catch (const boost::system::system_error& failure) {
    throw Error(ErrorKind::storage,
                fmt::format("cannot listen there ({})", failure.code().message()),
                {Invite{.host = address, .port = port}.address(),
                 "Choose another address or port; the port 0 stands for any that is free."});
  }
  port = hub_->acceptor.local_endpoint().port();
  asio::post(hub_->context, [hub = hub_.get()] { hub->accept(); });
  return port;
}

LinkId Wire::connect(const Invite& invite) {
  const LinkId id(++hub_->links_made);
  asio::post(hub_->context, [hub = hub_.get(), id, invite] {
    (hub->links[id] = std::make_shared<Link>(*hub, id, Tcp::socket(hub->context)))->call(invite);
  });
  return id;
}

void Wire::send(LinkId link, Message message) {
  hub_->reach(link, [message = std::move(message)](Link& found) { found.send(message); });
}

void Wire::close(LinkId link) {
  hub_->reach(link, &Link::close);
}

std::optional<WireEvent> Wire::next(std::chrono::milliseconds patience) {
  return hub_->next(patience);
}

void Wire::wake() {
  hub_->wake();
}

}  // namespace elsewhen::net
