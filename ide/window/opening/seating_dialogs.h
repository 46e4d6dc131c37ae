#pragma once

#include <functional>
#include <optional>
#include <string>

#include "elsewhen/host.h"

#include "ide/frame.h"

class QWidget;

/// The dialogs that say who plays a match, here or over the network. None blocks.

namespace elsewhen::ide {

/// The name that the user last played under.
std::string own_name();

/// It also asks for own_name().
void ask_for_invite(QWidget* parent, const std::function<void(const net::Invite&)>& then);

/// Who sits where in a new match at this screen.
void ask_for_lineup(const Frame& frame, QWidget* parent,
                    const std::function<void(const Lineup&)>& then);

struct HostChoice {
  net::HostSettings settings{};
  std::optional<EntityId> own_seat{};  ///< None to watch.
  bool is_rated = true;
};

/// For a new match of the frame's game. With a lineup it is for going on with that match, and asks
/// only for the user's seat.
void ask_how_to_host(const Frame& frame, const std::optional<Lineup>& resumed, QWidget* parent,
                     const std::function<void(const HostChoice&)>& then);

}  // namespace elsewhen::ide
