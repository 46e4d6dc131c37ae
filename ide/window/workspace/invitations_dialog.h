#pragma once

#include <optional>

#include "elsewhen/host.h"

class QWidget;

namespace elsewhen::ide {

/// Lists the invites to send out, which are all but that of the host's own seat. It returns at
/// once.
void show_invitations(const net::Invitations& invitations, const std::optional<EntityId>& own_seat,
                      QWidget* parent);

}  // namespace elsewhen::ide
