#pragma once

#include <memory>
#include <string>

#include "elsewhen/protocol.h"
#include "elsewhen/wire.h"

namespace elsewhen::net {

/// Written once, for any number of links.
inline Wire::Message message_of(const Notice& notice) {
  return std::make_shared<const std::string>(write_notice(notice));
}

}  // namespace elsewhen::net
