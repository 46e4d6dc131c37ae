#pragma once

#include <exception>

#include "elsewhen/error.h"

namespace elsewhen::ide {

/// Whether what a job has thrown is an Error of that kind.
inline bool is_error(const std::exception& failure, ErrorKind kind) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  return error != nullptr && error->kind() == kind;
}

}  // namespace elsewhen::ide
