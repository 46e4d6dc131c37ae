#include "admission.h"

#include <utility>

#include "elsewhen/library.h"

#include "ide/game_host.h"

namespace elsewhen::ide {
namespace {

/// The one by which the host's own machine takes that seat, or else watches.
net::Invite own_invite(const net::Invitations& invitations, const std::optional<EntityId>& seat) {
  net::Invite invite = invitations.spectate;
  for (const net::Invitations::Seat& each : invitations.seats) {
    if (each.player == seat && each.invite) {
      invite = *each.invite;
    }
  }
  invite.host = invitations.own_address;
  return invite;
}

}  // namespace

void Admission::tell(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  lines_.emplace_back(line);
}

std::vector<std::string> Admission::take_lines() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(lines_, {});
}

void Admission::order(Order move) {
  const std::scoped_lock lock(mutex_);
  order_ = std::move(move);
  if (guest_) {
    guest_->wake();
  }
}

std::optional<Admission::Order> Admission::take_order() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(order_, std::nullopt);
}

void Admission::keep_in_library(Match& match, const std::filesystem::path& file) {
  try {
    for (const std::string& line : news_of(add_to_library(usual_library(), match, file))) {
      tell(line);
    }
  } catch (const Error& error) {
    tell(std::string("The match is not in the library: ") + error.what());
  }
}

void Admission::host(const std::filesystem::path& file, const net::HostSettings& settings) {
  hosted_file_ = file;
  auto host = std::make_unique<net::Host>(
      file, settings,
      net::Hosting{
          .seating = {.host = game_host([this] { return is_stopped_.load(); })},
          .adapt = [](const std::string& game,
                      const Lineup& lineup) { return adapted_bot(usual_library(), game, lineup); },
          .finished = [this](Match& match) { keep_in_library(match, hosted_file_); }});
  invitations_ = host->invitations();
  hosting_ = std::async(std::launch::async, [host = std::move(host)]() mutable {
    const std::unique_ptr<net::Host> closed_at_the_end = std::move(host);
    return closed_at_the_end->serve();
  });
}

void Admission::check_host() {
  if (hosting_.valid() && hosting_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    hosting_.get();
  }
}

void Admission::join(const net::Invite& invite, const std::string& name,
                     const std::optional<std::filesystem::path>& own_game,
                     const std::function<bool()>& should_stop) {
  gives_up_joining_ = should_stop;
  const auto is_stopped = [this] {
    return is_stopped_ || (gives_up_joining_ && gives_up_joining_());
  };
  net::Guest& guest =
      guest_.emplace(net::Guest::Plan{.invite = invite, .name = name, .should_stop = is_stopped});
  const net::MatchCopy& copy =
      copy_.emplace(guest, net::MatchCopy::Plan{own_game, game_host(is_stopped)});
  gives_up_joining_ = {};
  if (!copy.has_rules() && guest.welcome().player) {
    throw Error(ErrorKind::bad_request, "the host does not give its rules, which the board needs",
                {invite.address(),
                 "Open your own copy of the game and join again, or play with 'elsewhen join'."});
  }
}

std::filesystem::path Admission::fetch_whole_match() {
  std::filesystem::path file = hosted_file_;
  if (file.empty()) {
    file = new_library_match(usual_library(), guest().welcome().game);
    guest().download(file);
    if (guest().welcome().player) {
      Match match =
          Match::open(file, Access::read, game_host([this] { return is_stopped_.load(); }));
      keep_in_library(match, file);
    }
  }
  {
    const std::scoped_lock lock(mutex_);
    guest_.reset();
  }
  if (hosting_.valid()) {
    hosting_.get();
  }
  return file;
}

std::shared_ptr<Admission> join_match(const net::Invite& invite, const std::string& name,
                                      const std::optional<std::filesystem::path>& own_game,
                                      const std::function<bool()>& should_stop) {
  auto admission = std::make_shared<Admission>();
  admission->join(invite, name, own_game, should_stop);
  return admission;
}

std::shared_ptr<Admission> host_match(const std::filesystem::path& file,
                                      const net::HostSettings& settings,
                                      const std::optional<EntityId>& seat, const std::string& name,
                                      const std::function<bool()>& should_stop) {
  auto admission = std::make_shared<Admission>();
  admission->host(file, settings);
  admission->join(own_invite(admission->invitations().value(), seat), name, std::nullopt,
                  should_stop);
  return admission;
}

const std::filesystem::path& copy_of(const Admission& admission) {
  return admission.copy_file();
}

}  // namespace elsewhen::ide
