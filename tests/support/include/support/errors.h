#pragma once

#include <stdexcept>
#include <string>

#include "elsewhen/error.h"

namespace elsewhen::test {

/// The Error that `act` throws. If it throws none, the test fails.
template <typename Act>
Error error_from(const Act& act) {
  try {
    act();
  } catch (const Error& error) {
    return error;
  }
  throw std::logic_error("an Error was expected, and none was thrown");
}

/// The whole text of that Error: place, cause and advice.
template <typename Act>
std::string message_from(const Act& act) {
  return error_from(act).what();
}

}  // namespace elsewhen::test
