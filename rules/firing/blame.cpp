#include "blame.h"

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/rulebook.h"

namespace elsewhen {

void blame(const Suspect& suspect, const std::exception& failure) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  if (error != nullptr && error->kind() == ErrorKind::stopped) {
    throw Error(ErrorKind::stopped,
                fmt::format("the {} '{}' was stopped in turn {}", suspect.role, suspect.name.view(),
                            suspect.turn.number),
                {.where = error->where()});
  }
  if (error != nullptr &&
      (error->kind() == ErrorKind::storage || error->kind() == ErrorKind::damaged)) {
    throw Error(*error);  // The card only happened to be reading the file.
  }
  const std::string cause = error != nullptr ? error->cause() : failure.what();
  const bool hidden_state = error != nullptr && error->kind() == ErrorKind::hidden_state;
  const bool has_place = error != nullptr && !error->where().empty();

  const std::string culprit =
      suspect.role == kind_name(CardKind::hook) && suspect.name == setup_hook
          ? "the set-up failed"
          : fmt::format("the {} '{}' failed on '{}' in turn {}", suspect.role, suspect.name.view(),
                        suspect.subject.view(), suspect.turn.number);
  // Cards that call each other without end would otherwise repeat themselves at every level.
  const bool said = cause.find(culprit) != std::string::npos;
  throw Error(hidden_state ? ErrorKind::hidden_state : ErrorKind::card_failed,
              said ? cause : culprit + ": " + cause,
              {.where = has_place ? error->where() : suspect.source.str(),
               .advice = error != nullptr ? error->advice() : ""});
}

}  // namespace elsewhen
