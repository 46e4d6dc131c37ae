#include "blame.h"

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/rulebook.h"

namespace elsewhen {

void blame(const Suspect& suspect, const std::exception& failure) {
  const auto* own = dynamic_cast<const Error*>(&failure);
  const Error error = own != nullptr ? *own : Error(ErrorKind::card_failed, failure.what());
  if (error.kind() == ErrorKind::stopped) {
    throw Error(ErrorKind::stopped,
                fmt::format("the {} '{}' was stopped in turn {}", suspect.role, suspect.name.view(),
                            suspect.turn.number),
                {.where = error.where()});
  }
  if (is_fault_of_file(error)) {
    throw Error(error);  // The card only happened to be reading the file.
  }

  const std::string culprit =
      suspect.role == kind_name(CardKind::hook) && suspect.name == setup_hook
          ? "the set-up failed"
          : fmt::format("the {} '{}' failed on '{}' in turn {}", suspect.role, suspect.name.view(),
                        suspect.subject.view(), suspect.turn.number);
  // Cards that call each other without end would otherwise repeat themselves at every level.
  const bool said = error.cause().find(culprit) != std::string::npos;
  const ErrorKind kind =
      error.kind() == ErrorKind::hidden_state ? ErrorKind::hidden_state : ErrorKind::card_failed;
  throw error.retold(kind, said ? error.cause() : culprit + ": " + error.cause())
      .or_at(suspect.source.str());
}

}  // namespace elsewhen
