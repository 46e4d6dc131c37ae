#pragma once

#include <memory>
#include <vector>

#include "elsewhen/journal.h"
#include "elsewhen/question.h"

#include "rulebook/agenda.h"

namespace elsewhen {

/// An event that rules wait before, and so may change on its way.
struct Occurrence {
  Text event;
  Value detail;
  bool cancelled = false;
};

/// A rule that an event has woken. Subjects are matched when the event is emitted, so a rule can
/// still hear of an entity that is destroyed before its go.
///
/// With the event `move` it is a move. With an occurrence, only its actions are left to run;
/// without, its detail holds its `choice`, and any `cost` to pay first.
struct Waiting {
  std::shared_ptr<const Agenda> agenda;  ///< Keeps the rule alive.
  const Rule* rule = nullptr;
  EntityId subject;
  Text event;
  Value detail{};
  std::size_t parent = 0;                    ///< The number of the effect that woke it.
  bool needs_subject = false;                ///< Whether it is dropped if its subject is gone.
  std::shared_ptr<Occurrence> occurrence{};  ///< If set, its detail counts.
};

/// A question, and where it came from.
struct Asked {
  Question question;
  Text rule{};                               ///< The one that asked.
  std::size_t parent = 0;                    ///< The number of the effect that asked.
  std::shared_ptr<Occurrence> occurrence{};  ///< What that rule ran before.
};

/// What is left of a step that questions have stopped.
struct Suspension {
  std::vector<Asked> questions;
  std::vector<Waiting> waiting;
};

/// Keeps a suspension in the world's stats.
void write_suspension(Journal& journal, const Suspension& suspension);

/// Takes it out of them again. What set each part off lies in an earlier move, so none has a
/// parent. An effect is dropped if its rule no longer waits for it.
Suspension take_suspension(Journal& journal, const std::shared_ptr<const Agenda>& agenda);

/// A map with its rule, subject, event and detail.
Value describe(const Waiting& waiting);

}  // namespace elsewhen
